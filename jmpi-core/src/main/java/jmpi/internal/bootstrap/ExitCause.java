package jmpi.internal.bootstrap;

/** Why the JVM runs its shutdown hooks, which they can tell only from the threads' stacks. */
enum ExitCause {
  LAST_THREAD_ENDED,
  EXIT_CALLED,
  SIGNAL;

  static ExitCause find() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      if (runs(stack, "java.lang.Shutdown", "runHooks")) {
        if (runs(stack, "java.lang.Shutdown", "shutdown")) {
          return LAST_THREAD_ENDED;
        }
        return runs(stack, "java.lang.Runtime", "exit") ? EXIT_CALLED : SIGNAL;
      }
    }
    return EXIT_CALLED; // By a virtual thread, which is not listed.
  }

  private static boolean runs(StackTraceElement[] stack, String type, String method) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals(method) && frame.getClassName().equals(type)) {
        return true;
      }
    }
    return false;
  }
}
