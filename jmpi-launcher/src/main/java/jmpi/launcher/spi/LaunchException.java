package jmpi.launcher.spi;

/** A reason why a job cannot start. The user sees its message, after "jmpirun: ", and no trace. */
public final class LaunchException extends RuntimeException {
  /** The exit status after --timeout. */
  public static final int TIMED_OUT = 124;

  private static final long serialVersionUID = 1;

  private final int status;

  private LaunchException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** A wrong call or a bad file. */
  public static LaunchException usage(String message) {
    return new LaunchException(2, message);
  }

  /** A right call that failed, such as one that names an unreachable host. */
  public static LaunchException failure(String message) {
    return new LaunchException(1, message);
  }

  /** A job whose time was up before it could start. */
  public static LaunchException timeout(String message) {
    return new LaunchException(TIMED_OUT, message);
  }

  /** The exit status of jmpirun. */
  public int status() {
    return status;
  }
}
