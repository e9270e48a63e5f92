package jmpi.internal.bootstrap;

import org.jspecify.annotations.Nullable;

/** Ends the job when an exception escapes main, or the thread that called init. */
final class AbortOnThrow implements Thread.UncaughtExceptionHandler {
  private final LaunchedJob job;
  private final Thread.@Nullable UncaughtExceptionHandler usersOwn;

  private AbortOnThrow(LaunchedJob job, Thread thread) {
    this.job = job;
    Thread.UncaughtExceptionHandler previous = thread.getUncaughtExceptionHandler();
    usersOwn = previous instanceof ThreadGroup ? null : previous;
  }

  static void install(LaunchedJob job) {
    Thread caller = Thread.currentThread();
    caller.setUncaughtExceptionHandler(new AbortOnThrow(job, caller));
    if (!caller.getName().equals("main")) {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("main")) {
          thread.setUncaughtExceptionHandler(new AbortOnThrow(job, thread));
        }
      }
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    Thread.UncaughtExceptionHandler handler =
        usersOwn != null ? usersOwn : Thread.getDefaultUncaughtExceptionHandler();
    try {
      if (handler != null) {
        handler.uncaughtException(thread, thrown);
      }
    } finally {
      job.threw(thrown);
    }
  }
}
