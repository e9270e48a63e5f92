package jmpi.internal.diagnosis;

import java.util.regex.Pattern;

/** Tells which threads only stand by, in a JVM that hosts a job among other things. */
public final class HostThreads {
  private static final Pattern RUNNERS_THREAD =
      Pattern.compile("DestroyJavaVM|surefire-.*|junit-.*|TestNG-.*|.* workers( Thread \\d+)?");

  private static final Pattern RUNNERS_CLASS =
      Pattern.compile(
          "(org\\.(junit|testng|apache\\.maven|gradle|eclipse\\.jdt)|com\\.intellij\\.rt)\\..*"
              + "|jmpi\\.internal\\.runtime\\.RanksAsThreads");

  private static final Pattern WAIT_FOR_RESULT =
      Pattern.compile(
          "java\\.lang\\.Thread\\.join|java\\.util\\.concurrent\\."
              + "(FutureTask\\.get|CompletableFuture\\.(get|join)|\\w+\\.awaitTermination)");

  private HostThreads() {}

  /** Whether a thread does the work of a test runner, a build tool or {@code Mpi.run} itself. */
  public static boolean isRunners(Thread thread, StackTraceElement[] stack) {
    String innermost = SeenThread.innermostClass(stack);
    return innermost.isEmpty()
        ? RUNNERS_THREAD.matcher(thread.getName()).matches()
        : RUNNERS_CLASS.matcher(innermost).matches();
  }

  /** Whether a thread waits for another to end, as a test with a time limit does for its job. */
  public static boolean waitsForResult(StackTraceElement[] stack) {
    return SeenThread.calls(stack, WAIT_FOR_RESULT.asMatchPredicate());
  }
}
