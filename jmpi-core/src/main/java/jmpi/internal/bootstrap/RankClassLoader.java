package jmpi.internal.bootstrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;

/**
 * Gives one rank its own copy of the program's classes, and so its own statics. Their calls of
 * {@code System.exit} are redirected, since the first rank to finish would end all the others.
 * Where ranks share their classes it loads none, and only marks the rank's threads.
 */
final class RankClassLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  /** The name "exit" as a class file holds it. */
  private static final String EXIT_CONSTANT = "\1\0\4exit";

  private final ThreadRank rank;

  RankClassLoader(URL[] classPath, ThreadRank rank) {
    super(classPath, RankClassLoader.class.getClassLoader());
    this.rank = rank;
  }

  ThreadRank rank() {
    return rank;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/') + ".class";
    URL file = findResource(path);
    if (file == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] original;
    try (InputStream in = file.openStream()) {
      original = in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    if (!new String(original, ISO_8859_1).contains(EXIT_CONSTANT)) {
      return super.findClass(name);
    }
    byte[] redirected = redirectExit(original);
    // Programs ask for this, to find files that are installed beside them.
    CodeSource source = new CodeSource(entryOf(file, path), (CodeSigner[]) null);
    return defineClass(name, redirected, 0, redirected.length, source);
  }

  /** The jar or folder in which a resource was found at a path. */
  private static URL entryOf(URL resource, String path) throws ClassNotFoundException {
    try {
      if (resource.openConnection() instanceof JarURLConnection inJar) {
        return inJar.getJarFileURL();
      }
      int depth = (int) path.chars().filter(letter -> letter == '/').count();
      return resource.toURI().resolve("./" + "../".repeat(depth)).toURL();
    } catch (IOException | URISyntaxException e) {
      throw new ClassNotFoundException(path, e);
    }
  }

  /** Stack maps are made anew, from class files, so that no class is loaded on the way. */
  private byte[] redirectExit(byte[] original) {
    ClassHierarchyResolver hierarchy = ClassHierarchyResolver.ofResourceParsing(this);
    ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(hierarchy));
    try {
      return files.transformClass(
          files.parse(original),
          ClassTransform.transformingMethodBodies(RankClassLoader::redirect));
    } catch (IllegalArgumentException e) {
      return original; // It names a class that is absent, which the JVM allows until first use.
    }
  }

  private static void redirect(CodeBuilder code, CodeElement element) {
    if (element instanceof InvokeInstruction call
        && call.owner().asInternalName().equals("java/lang/System")
        && call.name().equalsString("exit")) {
      code.invokestatic(ClassDesc.of(ThreadRanks.class.getName()), "exit", call.typeSymbol());
    } else {
      code.with(element);
    }
  }
}
