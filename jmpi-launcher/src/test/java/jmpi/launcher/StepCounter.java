package jmpi.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.net.URL;
import java.util.Collection;
import java.util.Set;

/**
 * Loads a package anew, so that the product's classes in it count their steps: one for each branch
 * and return, and one for each element of a list that they search or a collection that they copy.
 */
public final class StepCounter extends ClassLoader {
  private static final ClassDesc SELF = ClassDesc.of(StepCounter.class.getName());
  private static final Set<String> SEARCHES = Set.of("contains", "indexOf", "lastIndexOf");
  private static long steps;

  private final Class<?> sample;

  /** For the package of a class of the product. The tests in that package count nothing. */
  public StepCounter(Class<?> sample) {
    super(sample.getClassLoader());
    this.sample = sample;
  }

  public static long count(Runnable work) {
    steps = 0;
    work.run();
    return steps;
  }

  /** Called by the classes that count. */
  public static void step(Object handled) {
    steps += handled instanceof Collection<?> all ? all.size() : 1;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(sample.getPackageName() + ".")) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    URL file = getResource(name.replace('.', '/') + ".class");
    String product = sample.getProtectionDomain().getCodeSource().getLocation().getPath();
    try (InputStream in = file.openStream()) {
      byte[] bytes =
          file.getPath().contains(product) ? counting(in.readAllBytes()) : in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static byte[] counting(byte[] original) {
    ClassFile files =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(StepCounter.class.getClassLoader())));
    return files.transformClass(
        files.parse(original), ClassTransform.transformingMethodBodies(StepCounter::countBefore));
  }

  private static void countBefore(CodeBuilder code, CodeElement element) {
    if (element instanceof BranchInstruction || element instanceof ReturnInstruction) {
      callStep(code.aconst_null());
    } else if (element instanceof InvokeInstruction call) {
      String method = call.name().stringValue();
      if (call.owner().asInternalName().equals("java/util/List") && SEARCHES.contains(method)) {
        callStep(code.dup2().pop());
      } else if (method.equals("copyOf")) {
        callStep(code.dup());
      }
    }
    code.with(element);
  }

  private static void callStep(CodeBuilder code) {
    code.invokestatic(
        SELF, "step", MethodTypeDesc.of(ConstantDescs.CD_void, ConstantDescs.CD_Object));
  }
}
