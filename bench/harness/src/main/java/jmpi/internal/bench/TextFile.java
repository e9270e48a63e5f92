package jmpi.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads text in whichever encoding and line ends an editor or a spreadsheet saved it with. */
public final class TextFile {
  private static final int MAX_MEBIBYTES = 256;
  private static final int HEAD_BYTES = 1 << 16;

  private final Path file;
  private final byte[] bytes;
  private final Charset charset;

  private TextFile(Path file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
    this.charset = charsetOf(bytes);
  }

  /** Takes in a whole file, once, so that it may be a pipe. */
  public static TextFile of(Path file) {
    byte[] bytes = firstBytes(file, (MAX_MEBIBYTES << 20) + 1);
    if (bytes.length > MAX_MEBIBYTES << 20) {
      throw BenchException.badInput("%s is larger than the limit of %d MiB", file, MAX_MEBIBYTES);
    }
    return new TextFile(file, bytes);
  }

  /** Takes in enough of a file's start to tell what kind it is. */
  public static TextFile headOf(Path file) {
    return new TextFile(file, firstBytes(file, HEAD_BYTES));
  }

  /** The file's text, with no byte-order mark and with {@code \n} ending each line. */
  public static String read(Path file) {
    return of(file).lines().collect(Collectors.joining("\n", "", "\n"));
  }

  /** The lines, decoded as they are asked for. */
  public Stream<String> lines() {
    return new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), charset))
        .lines()
        .map(this::cleaned);
  }

  /** Whether the last line has its end. */
  public boolean isLastLineEnded() {
    int start = Math.max(0, bytes.length - 2);
    return new String(bytes, start, bytes.length - start, charset).matches("(?s).*[\r\n\032]");
  }

  private String cleaned(String line) {
    if (line.indexOf(0) >= 0) {
      throw BenchException.badInput(
          "%s is not a text file; from a spreadsheet, save it as CSV", file);
    }
    return line.replace("\uFEFF", "").replace("\032", "");
  }

  private static byte[] firstBytes(Path file, int most) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(most);
    } catch (IOException e) {
      throw BenchException.cannot("read", file, e);
    }
  }

  /** Writes UTF-8, making the folders that lead to the file. */
  public static void write(Path file, String text) {
    try {
      makeFolderOf(file);
      Files.writeString(file, text);
    } catch (IOException e) {
      throw BenchException.cannot("write", file, e);
    }
  }

  /** The file, or else the TOML file of that name that ships beside a class. */
  public static Optional<String> readOrShipped(Path file, Class<?> beside) {
    if (Files.exists(file) && !Files.isDirectory(file)) {
      return Optional.of(read(file));
    }
    if (!file.toString().matches("[a-zA-Z-]+")) {
      return Optional.empty();
    }
    try (InputStream shipped = beside.getResourceAsStream(Text.lower(file + ".toml"))) {
      return shipped == null
          ? Optional.empty()
          : Optional.of(new String(shipped.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw BenchException.cannot("read", file, e);
    }
  }

  /** Makes the folders that lead to a file. */
  public static void makeFolderOf(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 2) {
      if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] > 0 && bytes[1] == 0)) {
        return UTF_16LE;
      }
      if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || (bytes[0] == 0 && bytes[1] > 0)) {
        return UTF_16BE;
      }
    }
    try (Reader strict =
        new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8.newDecoder())) {
      strict.transferTo(Writer.nullWriter());
      return UTF_8;
    } catch (IOException notUtf8) {
      return Charset.forName("windows-1252");
    }
  }
}
