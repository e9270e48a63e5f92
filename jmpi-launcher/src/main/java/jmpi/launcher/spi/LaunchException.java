package jmpi.launcher.spi;

import jmpi.internal.text.CommandException;

/** A reason why a job cannot start. The user sees its message, after "jmpirun: ", and no trace. */
public final class LaunchException extends CommandException {
  /** The exit status after --timeout. */
  public static final int TIMED_OUT = 124;

  private static final long serialVersionUID = 1;

  private LaunchException(int status, String message) {
    super(status, message);
  }

  /** A wrong call or a bad file. */
  public static LaunchException usage(String message) {
    return new LaunchException(BAD_INPUT, message);
  }

  /** A right call that failed, such as one that names an unreachable host. */
  public static LaunchException failure(String message) {
    return new LaunchException(FAILED, message);
  }

  /** A job whose time was up before it could start. */
  public static LaunchException timeout(String message) {
    return new LaunchException(TIMED_OUT, message);
  }
}
