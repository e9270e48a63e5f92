package jmpi.launcher.program;

import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells from a program's classes which API called {@code mpi} it was compiled against. mpiJava
 * spells its methods {@code Rank} and {@code Send}, and Open MPI {@code getRank} and {@code send}.
 * Only the program's own calls count, never a copy of {@code mpi} that its jar may hold.
 */
final class FacadeDetector {
  private static final int MAX_CLASSES = 5000;
  private static final Set<String> CAPITALISED_IN_BOTH = Set.of("Init", "InitThread", "Finalize");

  /** The classes whose members tell the APIs apart. Others in their package may be a program's. */
  private static final Pattern API_CLASS =
      Pattern.compile(
          "mpi/(MPI|MPIException|(Intra|Inter|Cart|Graph)?[cC]omm|Datatype|Group|Op|Status|Request|Prequest)");

  private static final Pattern OF_MPJ_EXPRESS = Pattern.compile("(mpjdev|mpjbuf|xdev)/[^/]*");

  private final ClassPath classPath;
  private final Set<String> seen = new HashSet<>();
  private final Queue<String> unread = new ArrayDeque<>();
  private int classesRead;
  private boolean usesJmpi;
  private boolean usesMpi;
  private boolean callsLowerCase;
  private boolean usesMpj;

  private FacadeDetector(ClassPath classPath) {
    this.classPath = classPath;
  }

  /** Follows references from the main class, which is named like {@code a/b/C}. */
  static Optional<Facade> detect(ClassPath classPath, String mainClass) {
    FacadeDetector detector = new FacadeDetector(classPath);
    detector.follow(List.of(mainClass));
    if (!detector.usesMpi && !detector.usesJmpi) {
      // It may load its parts by name.
      detector.follow(
          classPath.neighbours(mainClass).stream()
              .filter(name -> !name.startsWith("mpi/") || mainClass.startsWith("mpi/"))
              .toList());
    }
    return detector.verdict();
  }

  private Optional<Facade> verdict() {
    if (!usesMpi) {
      return Optional.empty();
    }
    boolean shipsMpj = !callsLowerCase && classPath.read("mpjdev/Status").isPresent();
    return Optional.of(usesMpj || shipsMpj ? Facade.MPJ : Facade.OPENMPI);
  }

  private void follow(List<String> classes) {
    classes.forEach(this::queue);
    while (!unread.isEmpty() && !usesMpj && classesRead < MAX_CLASSES) {
      classPath.read(unread.remove()).ifPresent(this::inspect);
    }
  }

  private void queue(String className) {
    boolean library = className.startsWith("java/") || isMpi(className) || isMpjsOwn(className);
    if (!library && seen.add(className)) {
      unread.add(className);
    }
  }

  private void inspect(byte[] classFile) {
    classesRead++;
    try {
      for (PoolEntry entry : ClassFile.of().parse(classFile).constantPool()) {
        if (entry instanceof ClassEntry type) {
          noteClass(type.asInternalName());
        } else if (entry instanceof MemberRefEntry member
            && isMpi(member.owner().asInternalName())) {
          noteMember(member.name().stringValue(), member instanceof MethodRefEntry);
        }
      }
    } catch (IllegalArgumentException ignored) {
      // A damaged class says nothing; the JVM reports it if the program needs it.
    }
  }

  private void noteClass(String name) {
    usesJmpi |= name.startsWith("jmpi/");
    usesMpj |= isMpjsOwn(name);
    usesMpi |= usesMpj || isMpi(name);
    queue(name);
  }

  private void noteMember(String name, boolean method) {
    usesMpi = true;
    if (!method) {
      usesMpj |= name.equals("OBJECT");
    } else if (Character.isUpperCase(name.charAt(0))) {
      usesMpj |= !CAPITALISED_IN_BOTH.contains(name);
    } else {
      callsLowerCase |= Character.isLowerCase(name.charAt(0));
    }
  }

  private static boolean isMpi(String className) {
    return API_CLASS.matcher(className).matches();
  }

  private static boolean isMpjsOwn(String className) {
    return OF_MPJ_EXPRESS.matcher(className).matches();
  }
}
