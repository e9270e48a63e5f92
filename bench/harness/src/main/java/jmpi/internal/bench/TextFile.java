package jmpi.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads text in whichever encoding and line ends an editor or a spreadsheet saved it with. */
public final class TextFile {
  private static final int MAX_MEBIBYTES = 64;

  private TextFile() {}

  /** The file's text, with no byte-order mark and with {@code \n} ending each line. */
  public static String read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
    } catch (IOException e) {
      throw BenchException.cannot("read", file, e);
    }
    if (bytes.length > MAX_MEBIBYTES << 20) {
      throw BenchException.badInput("%s is larger than the limit of %d MiB", file, MAX_MEBIBYTES);
    }
    String text = decode(bytes);
    if (text.indexOf(0) >= 0) {
      throw BenchException.badInput(
          "%s is not a text file; from a spreadsheet, save it as CSV", file);
    }
    return text.replace("\uFEFF", "").replace("\032", "").replaceAll("\r*\n|\r", "\n");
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

  /** Makes the folders that lead to a file. */
  public static void makeFolderOf(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  private static String decode(byte[] bytes) {
    if (bytes.length >= 2) {
      if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] > 0 && bytes[1] == 0)) {
        return new String(bytes, UTF_16LE);
      }
      if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || (bytes[0] == 0 && bytes[1] > 0)) {
        return new String(bytes, UTF_16BE);
      }
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notUtf8) {
      return new String(bytes, Charset.forName("windows-1252"));
    }
  }
}
