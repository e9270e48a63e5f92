package jmpi.internal.text;

import java.io.IOException;

/** Ends a command with one message for the user and an exit status, and with no stack trace. */
public class CommandException extends RuntimeException {
  /** The exit status when something that was rightly asked for did not work. */
  public static final int FAILED = 1;

  /** The exit status for a wrong call or a bad file. */
  public static final int BAD_INPUT = 2;

  private static final long serialVersionUID = 1;

  private final int status;

  protected CommandException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** A wrong call or a bad file. */
  public static CommandException badInput(String message) {
    return new CommandException(BAD_INPUT, message);
  }

  /** The same, with a message that {@link Text#format} makes. */
  public static CommandException badInput(String format, Object... arguments) {
    return badInput(Text.format(format, arguments));
  }

  /** Something that was rightly asked for, and did not work. */
  public static CommandException failed(String message) {
    return new CommandException(FAILED, message);
  }

  /** The same, with a message that {@link Text#format} makes. */
  public static CommandException failed(String format, Object... arguments) {
    return failed(Text.format(format, arguments));
  }

  /** A file that cannot be used, which is bad input. The action is like "read deck.in". */
  public static CommandException cannot(String action, IOException cause) {
    return badInput("cannot " + action + ": " + IoErrors.reason(cause));
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  public int status() {
    return status;
  }
}
