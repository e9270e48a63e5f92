package jmpi.launcher.hostfile;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jmpi.launcher.spi.LaunchException;

/** Reads a text file that a person may have written. */
public final class SmallFile {
  /**
   * What separates words, for a character class. Beside white space and the no-break space, it has
   * the byte order mark, the zero-width space and DOS's end of file.
   */
  public static final String BLANK = "\\s\\h\\x{FEFF}\\x{200B}\\x1A";

  private static final Pattern BLANKS = Pattern.compile("[" + BLANK + "]+");
  private static final Pattern COMMENT = Pattern.compile("(?s)(#|//).*");

  private SmallFile() {}

  /**
   * Hands over each line that says something, without its comment and with single spaces.
   *
   * @param source the text's name in messages
   * @param reader throws IllegalArgumentException to say what is wrong with a line
   */
  static void forEachLine(String text, String source, Consumer<String> reader) {
    Iterator<String> lines = text.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = BLANKS.matcher(COMMENT.matcher(lines.next()).replaceFirst("")).replaceAll(" ");
      try {
        if (!line.isBlank()) {
          reader.accept(line.strip());
        }
      } catch (IllegalArgumentException e) {
        throw LaunchException.usage(source + ":" + number + ": " + e.getMessage());
      }
    }
  }

  /**
   * The file's text.
   *
   * @param kind what messages call the file
   */
  public static String read(String kind, Path file, int maxMib) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes((maxMib << 20) + 1);
    } catch (NoSuchFileException e) {
      throw LaunchException.usage(kind + " " + file + " does not exist");
    } catch (IOException e) {
      String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw LaunchException.usage("cannot read " + kind + " " + file + ": " + cause);
    }
    if (bytes.length > maxMib << 20) {
      throw LaunchException.usage(
          kind + " " + file + " is larger than the limit of " + maxMib + " MiB");
    }
    // FF FE or FE FF: Windows PowerShell's > writes UTF-16.
    boolean wide = bytes.length >= 2 && (bytes[0] & 0xFE) == 0xFE && (bytes[0] ^ bytes[1]) == 1;
    return new String(bytes, wide ? UTF_16 : UTF_8);
  }
}
