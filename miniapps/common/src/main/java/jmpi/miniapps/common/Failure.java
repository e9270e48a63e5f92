package jmpi.miniapps.common;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The end of a run, with one message for the user and an exit status. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int FAILED_RUN = 1;
  static final int BAD_INPUT = 2;
  private static final int NOBODY = -1;

  private final int status;
  private final int reporter;

  private Failure(int status, String message, int reporter) {
    super(message);
    this.status = status;
    this.reporter = reporter;
  }

  /** A wrong call, a bad file or a problem too big to start: exit status 2. */
  public static Failure badInput(String message) {
    return new Failure(BAD_INPUT, message, NOBODY);
  }

  /** A file that cannot be used; {@code action} is like "read deck.in". Exit status 2. */
  public static Failure cannot(String action, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return badInput("cannot " + action + ": " + reason);
  }

  /** A computation that went wrong: exit status 1. */
  public static Failure failedRun(String message) {
    return new Failure(FAILED_RUN, message, NOBODY);
  }

  /** A failure that every rank knows of, and that one of them is to print. */
  static Failure agreed(int status, String message, int reporter) {
    return new Failure(status, message, reporter);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  int status() {
    return status;
  }

  boolean isAgreed() {
    return reporter != NOBODY;
  }

  int reporter() {
    return reporter;
  }
}
