package jmpi.launcher.lifecycle;

import java.util.Map;

/**
 * Why a job ends early.
 *
 * @param status the exit status of jmpirun
 * @param isLoss whether a rank or host was taken from the job, so that another run may succeed
 */
public record Failure(int status, String message, boolean isLoss) {
  /** The status of a job that has stopped at a checkpoint: EX_TEMPFAIL, "try again later". */
  static final int SAVED = 75;

  /** The status of a job that SIGTERM has ended. */
  static final int TERMINATED = 128 + 15;

  private static final int SIGNALLED = 128;

  /** Ctrl-C may end a rank before jmpirun has heard it, and must not bring a restart. */
  private static final int INTERRUPTED = SIGNALLED + 2;

  /** The signals whose numbers are the same on every Unix. */
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          1, "SIGHUP",
          2, "SIGINT",
          4, "SIGILL",
          6, "SIGABRT",
          9, "SIGKILL, as when a host runs out of memory",
          11, "SIGSEGV",
          13, "SIGPIPE",
          15, "SIGTERM");

  public Failure(int status, String message) {
    this(status, message, false);
  }

  static Failure ofLoss(String message) {
    return new Failure(1, message, true);
  }

  /** A rank that ended with a status other than 0, or without closing. */
  static Failure ofExit(String who, int status, boolean unclosed) {
    String signal = SIGNALS.get(status - SIGNALLED);
    if (signal != null) {
      // Java reports a signal and an exit with 128 + its number alike.
      return new Failure(
          status,
          "%s ended with status %s, which usually means that it was killed by signal %s (%s)"
              .formatted(who, status, status - SIGNALLED, signal),
          status != INTERRUPTED);
    }
    if (status == 0) {
      return ofUnclosed(who);
    }
    String when = unclosed ? ", before closing MPI" : "";
    return new Failure(fit(status), "%s exited with status %s%s".formatted(who, status, when));
  }

  static Failure ofUnclosed(String who) {
    return new Failure(
        1, who + " exited without closing MPI; call close() or MPI.Finalize() on every rank");
  }

  public Failure followedBy(String lines) {
    return new Failure(status, message + lines, isLoss);
  }

  /** An exit status has eight bits, and a failure must not be cut down to 0. */
  static int fit(int status) {
    return status != 0 && (status & 0xff) == 0 ? 1 : status & 0xff;
  }
}
