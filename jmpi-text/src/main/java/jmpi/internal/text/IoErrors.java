package jmpi.internal.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words for the JDK's file errors, whose own message is often just the path. */
public final class IoErrors {
  private IoErrors() {}

  /** Why it failed, to follow "cannot read FILE: ". */
  public static String reason(IOException error) {
    return switch (error) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "a file of that name exists already";
      case NotDirectoryException _ -> "it is not a folder";
      case DirectoryNotEmptyException _ -> "the folder is not empty";
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default -> error.getMessage() == null ? error.toString() : error.getMessage();
    };
  }
}
