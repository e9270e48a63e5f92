package jmpi.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Turns a user's file into text. It is UTF-8, or UTF-16 if it starts with that byte order mark.
 *
 * <p>A file in an old code page does not say which, so its letters outside ASCII are not guessed.
 * They do no harm in a comment or a title, and {@link #requireDecoded} refuses them in a value.
 * Whatever goes wrong is a {@link CommandException} that names the file.
 */
public final class TextFile {
  /** A byte order mark where files were joined, a zero-width space, and DOS's end of file. */
  static final String INVISIBLE = "\ufeff\u200b\u001a";

  static final String NO_TEXT = "this is not a text file; save it as plain text or CSV, in UTF-8";

  /** Stands for bytes that are not UTF-8. The usual U+FFFD may be in a file by right. */
  private static final String UNDECODED = "\u2426";

  private TextFile() {}

  /** The text of a file or a pipe of at most {@code maxBytes}, less any invisible marks. */
  public static String read(Path file, int maxBytes) {
    return tidy(file, readVerbatim(file, maxBytes), 0);
  }

  /** As {@link #read}, but with every character after the byte order mark. */
  public static String readVerbatim(Path file, int maxBytes) {
    return decode(file, allBytes(file, maxBytes));
  }

  private static byte[] allBytes(Path file, int maxBytes) {
    byte[] bytes = firstBytes(file, maxBytes + 1);
    if (bytes.length > maxBytes) {
      throw tooLarge(file.toString(), maxBytes);
    }
    return bytes;
  }

  /** As {@link #read}, for a file that may be too large to hold both as bytes and as text. */
  public static Lines lines(Path file, int maxBytes) {
    return new Lines(file, allBytes(file, maxBytes));
  }

  /** A file's lines, which are decoded anew for each pass. */
  public static final class Lines {
    private final Path file;
    private final byte[] bytes;

    private Lines(Path file, byte[] bytes) {
      this.file = file;
      this.bytes = bytes;
    }

    /** The lines, without their ends and any invisible marks. */
    public Stream<String> stream() {
      AtomicLong number = new AtomicLong();
      try {
        return new BufferedReader(reader(new ByteArrayInputStream(bytes)))
            .lines()
            .map(line -> tidy(file, line, number.getAndIncrement()));
      } catch (IOException e) {
        throw CommandException.cannot("read " + file, e);
      }
    }

    /** Whether the last line has its end. In UTF-16 one of the last two bytes is zero. */
    public boolean isLastEnded() {
      int start = Math.max(0, bytes.length - 2);
      return new String(bytes, start, bytes.length - start, ISO_8859_1)
          .matches("(?s).?[\\r\\n\\x1a]\\x00?");
    }
  }

  /** As {@link #read}, for just the start of a file of any size. */
  public static String readStart(Path file, int bytes) {
    return tidy(file, decode(file, firstBytes(file, bytes)), 0);
  }

  /** Gives back a value from a file, unless it had bytes that are not UTF-8. */
  public static String requireDecoded(String value, String file, long line) {
    if (value.contains(UNDECODED)) {
      throw CommandException.badInput(
          "%s:%d: '%s' is not UTF-8; save the file as UTF-8",
          file, line, value.replace(UNDECODED, "?"));
    }
    return value;
  }

  static Reader reader(InputStream bytes) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE)
            .get();
    Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
    return new InputStreamReader(
        marked,
        charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith(UNDECODED));
  }

  static CommandException tooLarge(String name, long maxBytes) {
    return CommandException.badInput(
        name + " is larger than the limit of " + Numbers.sizeText(maxBytes));
  }

  private static byte[] firstBytes(Path file, int most) {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(most);
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  private static String decode(Path file, byte[] bytes) {
    try (Reader text = reader(new ByteArrayInputStream(bytes))) {
      return text.readAllAsString();
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  private static String tidy(Path file, String text, long linesBefore) {
    int zero = text.indexOf(0);
    if (zero >= 0) {
      long line = linesBefore + text.substring(0, zero + 1).lines().count();
      throw CommandException.badInput(file + ":" + line + ": " + NO_TEXT);
    }
    String visible = text;
    for (int i = 0; i < INVISIBLE.length(); i++) {
      visible = visible.replace(INVISIBLE.substring(i, i + 1), "");
    }
    return visible;
  }
}
