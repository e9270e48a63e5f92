package jmpi.internal.bench;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** Ends a command with one message for the user and an exit status. */
public final class BenchException extends RuntimeException {
  /** The exit status when a run failed or a result is under its bar. */
  public static final int FAILED = 1;

  /** The exit status for a wrong call or a bad file. */
  public static final int BAD_INPUT = 2;

  private static final long serialVersionUID = 1;

  private final int status;

  private BenchException(int status, String message) {
    super(message);
    this.status = status;
  }

  /** A wrong call or a bad file. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static BenchException badInput(String format, Object... arguments) {
    return new BenchException(BAD_INPUT, String.format(Locale.ROOT, format, arguments));
  }

  /** Something that was rightly asked for, and did not work. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static BenchException failed(String format, Object... arguments) {
    return new BenchException(FAILED, String.format(Locale.ROOT, format, arguments));
  }

  /** A file that could not be read or written, as {@code verb} says. */
  public static BenchException cannot(String verb, Path file, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException system when system.getReason() != null -> system.getReason();
          default -> String.valueOf(cause.getMessage());
        };
    return badInput("cannot %s %s: %s", verb, file, reason);
  }

  /** Refuses an option's value unless it lies in a range. */
  public static void requireRange(String option, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw badInput(
          "%s must be from %s to %s, not %s",
          option, Text.plain(least), Text.plain(most), Text.plain(value));
    }
  }

  int status() {
    return status;
  }
}
