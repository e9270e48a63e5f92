package jmpi.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.internal.text.TextFile;

/** Reads and writes the harness's files. */
public final class BenchFiles {
  /** The latest format of study files and of model programs. */
  private static final int TOML_FORMAT = 2;

  private static final int MAX_BYTES = 256 << 20;

  private BenchFiles() {}

  /** Takes in a whole file, once, so that it may be a pipe. */
  public static String read(Path file) {
    return TextFile.read(file, MAX_BYTES);
  }

  /** The same, for a table that may be large. */
  public static TextFile.Lines lines(Path file) {
    return TextFile.lines(file, MAX_BYTES);
  }

  /** The top of a study file or a model program. */
  public static TomlSection toml(String name, String text) {
    return TomlSection.parse(name, text, TOML_FORMAT);
  }

  /** Writes UTF-8, making the folders that lead to the file. */
  public static void write(Path file, String text) {
    try {
      makeFolderOf(file);
      Files.writeString(file, text);
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }

  /** The file, or else the TOML file of that name that ships beside a class. */
  public static Optional<String> readOrShipped(Path file, Class<?> beside) {
    if (Files.exists(file) && !Files.isDirectory(file)) {
      return Optional.of(read(file));
    }
    if (!file.toString().matches("[a-zA-Z0-9-]+")) {
      return Optional.empty();
    }
    try (InputStream shipped = beside.getResourceAsStream(Text.lower(file + ".toml"))) {
      return shipped == null
          ? Optional.empty()
          : Optional.of(new String(shipped.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  /** Makes the folders that lead to a file. */
  public static void makeFolderOf(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }
}
