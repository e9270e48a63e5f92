package jmpi.launcher.staging;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import jmpi.internal.text.IoErrors;
import jmpi.launcher.spi.LaunchException;

/**
 * One file of a copy.
 *
 * @param name its path within the copy, with forward slashes
 */
record Piece(String name, long size, boolean executable, Source source) {
  interface Source {
    InputStream open() throws IOException;
  }

  static Piece of(String name, byte[] bytes) {
    return new Piece(name, bytes.length, false, () -> new ByteArrayInputStream(bytes));
  }

  /** The file as it is now. New bytes must never be cached under the hash of the old ones. */
  static Piece of(Path root, Path file) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    return new Piece(
        nameOf(root, file),
        Files.size(file),
        Files.isExecutable(file),
        () -> {
          if (!Files.getLastModifiedTime(file).equals(time)) {
            throw new IOException("it has changed since the job began");
          }
          return Files.newInputStream(file);
        });
  }

  static String nameOf(Path root, Path file) {
    return root.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
  }

  /** What a copy's hash takes in between the name and the bytes. */
  String heading() {
    return size + Boolean.toString(executable);
  }

  /** Throws IOException only for the stream; a file that cannot be read is a LaunchException. */
  void writeTo(OutputStream out, Runnable onProgress) throws IOException {
    byte[] buffer = new byte[1 << 16];
    boolean writing = false;
    try (InputStream in = source.open()) {
      for (long left = size; left > 0; left -= buffer.length) {
        int count = (int) Math.min(left, buffer.length);
        if (in.readNBytes(buffer, 0, count) < count) {
          throw new IOException("it has shrunk since the job began");
        }
        writing = true;
        out.write(buffer, 0, count);
        writing = false;
        onProgress.run();
      }
    } catch (IOException e) {
      if (writing) {
        throw e;
      }
      throw LaunchException.failure("cannot copy " + name + " to hosts: " + IoErrors.reason(e));
    }
  }
}
