package jmpi.internal.bench.scale;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Tells an edited or rebuilt program from the one that a study started with. */
final class ProgramFiles {
  private static final Pattern CODE = Pattern.compile("(?i).*\\.(java|jar|py|sh)");

  private ProgramFiles() {}

  /**
   * A checksum of the sources, jars and executables that a command's words name; empty if there are
   * none. Other files do not count, since the command may be the one that writes them.
   */
  static String checksum(List<String> words) {
    List<Path> files =
        words.stream()
            .flatMap(word -> Stream.of(word.split(File.pathSeparator, -1)))
            .map(File::new)
            .filter(file -> file.isFile() && file.canRead() && isProgram(file))
            .map(File::toPath)
            .toList();
    Checksum sum = new CRC32C();
    for (Path file : files) {
      try (InputStream in = new CheckedInputStream(Files.newInputStream(file), sum)) {
        in.transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw CommandException.cannot("read " + file, e);
      }
    }
    // The prefix keeps a spreadsheet from taking it for a number.
    return files.isEmpty() ? "" : Text.format("crc32c:%08x", sum.getValue());
  }

  private static boolean isProgram(File file) {
    // Windows takes every file for executable.
    return CODE.matcher(file.getName()).matches()
        || (File.separatorChar == '/' && file.canExecute());
  }
}
