package jmpi.internal.bootstrap;

import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/** Ends the job when an exception escapes a thread that the rank cannot do without. */
public final class AbortOnThrow implements Thread.UncaughtExceptionHandler {
  private final LaunchedJob job;
  private final Thread.@Nullable UncaughtExceptionHandler usersOwn;

  private AbortOnThrow(LaunchedJob job, Thread.@Nullable UncaughtExceptionHandler previous) {
    this.job = job;
    usersOwn = previous instanceof ThreadGroup ? null : previous;
  }

  /** Watches main, and the thread that called init. */
  static void install(LaunchedJob job) {
    Thread caller = Thread.currentThread();
    watch(job, caller);
    if (!caller.getName().equals("main")) {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getName().equals("main")) {
          watch(job, thread);
        }
      }
    }
  }

  static void watch(LaunchedJob job, Thread thread) {
    thread.setUncaughtExceptionHandler(new AbortOnThrow(job, thread.getUncaughtExceptionHandler()));
  }

  /** Watches all other threads of the JVM, unless the program does so itself. */
  static void watchOtherThreads(LaunchedJob job) {
    if (Thread.getDefaultUncaughtExceptionHandler() == null) {
      Thread.setDefaultUncaughtExceptionHandler(new OfOtherThreads(job));
    }
  }

  /**
   * Whether the end of a thread other than main fails its rank: if the library has lost one of its
   * own, or if a call of an open rank has failed and nobody has noticed, which MPI makes fatal.
   */
  public static boolean isFatal(Thread thread, Throwable thrown, boolean open) {
    return thread.getName().startsWith("jmpi-")
        || (open
            && thrown instanceof MpiException error
            && error.kind() != MpiException.Kind.CLOSED);
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    try {
      Thread.UncaughtExceptionHandler handler =
          usersOwn != null ? usersOwn : Thread.getDefaultUncaughtExceptionHandler();
      if (handler != null && !(handler instanceof OfOtherThreads)) {
        handler.uncaughtException(thread, thrown);
      }
    } finally {
      job.threw(thrown);
    }
  }

  private static final class OfOtherThreads implements Thread.UncaughtExceptionHandler {
    private final LaunchedJob first;

    OfOtherThreads(LaunchedJob first) {
      this.first = first;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      try {
        judge(thread, thrown);
      } catch (OutOfMemoryError e) {
        first.threw(e);
      }
    }

    private void judge(Thread thread, Throwable thrown) {
      LaunchedJob job =
          thread.getContextClassLoader() instanceof RankClassLoader own ? own.rank().job() : first;
      // A daemon that listens until its peer has closed has done its work.
      boolean dismissed = thread.isDaemon() && ClosedRankException.behind(thrown) != null;
      if (!dismissed && isFatal(thread, thrown, !job.ending().hasClosed())) {
        job.threw(thrown);
      }
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      thrown.printStackTrace();
    }
  }
}
