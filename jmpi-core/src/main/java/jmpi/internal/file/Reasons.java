package jmpi.internal.file;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for the JDK's file errors, whose own message is often just the path. */
public final class Reasons {
  private Reasons() {}

  public static String of(IOException error) {
    return switch (error) {
      case NoSuchFileException _ -> "there is no such file or folder";
      case FileAlreadyExistsException _ -> "it exists already";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default -> error.getMessage() == null ? error.toString() : error.getMessage();
    };
  }
}
