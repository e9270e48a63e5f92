package jmpi.queue.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a small file so that readers, and a crash, find either its old text or its new. */
public final class DurableFile {
  private DurableFile() {}

  /** A new file is its owner's alone, and an old one keeps its mode. */
  public static void write(Path file, String text) throws IOException {
    Path partial = Files.createTempFile(file.toAbsolutePath().getParent(), ".", ".partial");
    try {
      Files.writeString(partial, text, WRITE, SYNC);
      if (Files.exists(file)) {
        Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(file));
      }
      Files.move(partial, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
    forceFolderOf(file);
  }

  /** Makes the file's name last. */
  public static void forceFolderOf(Path file) throws IOException {
    try (FileChannel folder = FileChannel.open(file.toAbsolutePath().getParent())) {
      folder.force(true);
    }
  }
}
