package jmpi.internal.observe;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import jmpi.internal.bootstrap.Snapshot;

/**
 * Where a program called the library.
 *
 * @param call the method that it called, such as {@code receive} or {@code Recv}; empty if the
 *     stack is not in the library
 * @param place as a stack trace has it, such as {@code Ring.main(Ring.java:12)}
 */
public record CallSite(String call, String place) {
  private static final List<String> BUNDLED_PROGRAMS = List.of("jmpi.internal.bench.");
  private static final List<String> LIBRARY = List.of("jmpi.internal.", "mpjbuf.");

  /** The facades' classes that call the library. Others in their packages may be a program's. */
  private static final Pattern FACADE =
      Pattern.compile(
          "(mpjdev\\.(Comm|MPJDev)|mpi\\.(Jmpi\\w+|MPI(Exception)?|(Intra|Inter|Cart|Graph)?[cC]omm"
              + "|P?[rR]equest|Datatype|Group|Op|Status|Message|Win|File|Errhandler))(\\$.*)?");

  private static final List<String> PLATFORM = List.of("java.", "jdk.", "sun.", "com.sun.");

  /** The site of a stack, whose innermost frame comes first. */
  public static CallSite of(StackTraceElement[] stack) {
    String call = "";
    for (StackTraceElement frame : stack) {
      String type = frame.getClassName();
      if (isProgram(type)) {
        return new CallSite(call, placeOf(frame));
      }
      if (isLibrary(type)) {
        call = frame.getMethodName();
      }
    }
    return new CallSite(call, Snapshot.UNKNOWN_PLACE);
  }

  /** Whether a class is neither the library's nor the JDK's. */
  public static boolean isProgram(String className) {
    return !isLibrary(className) && !startsWithAny(className, PLATFORM);
  }

  private static boolean isLibrary(String type) {
    boolean api =
        isDirectlyIn("jmpi.", type) || (type.startsWith("mp") && FACADE.matcher(type).matches());
    return api || (startsWithAny(type, LIBRARY) && !startsWithAny(type, BUNDLED_PROGRAMS));
  }

  /** A package below it, such as {@code jmpi.examples}, is a program's. */
  private static boolean isDirectlyIn(String prefix, String type) {
    return type.startsWith(prefix) && type.indexOf('.', prefix.length()) < 0;
  }

  private static boolean startsWithAny(String type, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (type.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  private static String placeOf(StackTraceElement frame) {
    String file = Objects.requireNonNullElse(frame.getFileName(), "Unknown Source");
    String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
    return frame.getClassName() + "." + frame.getMethodName() + "(" + file + line + ")";
  }
}
