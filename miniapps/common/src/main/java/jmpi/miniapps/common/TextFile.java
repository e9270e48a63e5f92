package jmpi.miniapps.common;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text file, read a line at a time, however it was saved: UTF-8 or UTF-16, with or without a byte
 * order mark, and with any system's line ends. Tabs and no-break spaces become spaces. Whatever
 * goes wrong is a {@link Failure} that names the file.
 */
public final class TextFile implements AutoCloseable {
  /** The most characters in a line. */
  public static final int LONGEST_LINE = 1 << 16;

  private static final char BYTE_ORDER_MARK = '\ufeff';
  private static final char ZERO_WIDTH_SPACE = '\u200b';
  private static final char DOS_END_OF_FILE = 0x1a;

  private final String name;
  private final Reader reader;
  private final long maxBytes;
  private final char[] buffer = new char[8192];
  private final StringBuilder text = new StringBuilder();
  private int position;
  private int limit;
  private long charactersRead;
  private long lineNumber;
  private boolean afterCarriageReturn;

  private TextFile(String name, Reader reader, long maxBytes) {
    this.name = name;
    this.reader = reader;
    this.maxBytes = maxBytes;
  }

  /** Opens a file of at most {@code maxBytes}. */
  public static TextFile open(Path file, long maxBytes) {
    String name = file.toString();
    try {
      if (Files.isDirectory(file)) {
        throw Failure.badInput("cannot read " + name + ": it is a folder");
      }
      if (Files.size(file) > maxBytes) {
        throw tooLarge(name, maxBytes);
      }
      InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
      return new TextFile(name, new InputStreamReader(bytes, charsetOf(bytes)), maxBytes);
    } catch (IOException e) {
      throw Failure.cannot("read " + name, e);
    }
  }

  /** Built-in text, read as a file of this name would be. */
  public static TextFile of(String name, String text) {
    return new TextFile(name, new StringReader(text), Long.MAX_VALUE);
  }

  private static Charset charsetOf(InputStream bytes) throws IOException {
    bytes.mark(2);
    int first = bytes.read();
    int second = bytes.read();
    bytes.reset();
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0)) {
      return UTF_16LE;
    }
    return (first == 0xfe && second == 0xff) || (first == 0 && second > 0) ? UTF_16BE : UTF_8;
  }

  private static Failure tooLarge(String name, long maxBytes) {
    return Failure.badInput(name + " is larger than the limit of " + maxBytes + " bytes");
  }

  /** The file's name, for messages. */
  public String name() {
    return name;
  }

  /** The next line, blank or not, or null at the end. */
  public @Nullable Line next() {
    text.setLength(0);
    while (position < limit || fill()) {
      char c = buffer[position++];
      boolean secondHalfOfLineEnd = afterCarriageReturn && c == '\n';
      afterCarriageReturn = c == '\r';
      if (secondHalfOfLineEnd) {
        continue;
      }
      if (c == '\n' || c == '\r') {
        return line();
      }
      append(c);
    }
    return text.isEmpty() ? null : line();
  }

  /** The next line that is not blank, or null at the end. */
  public @Nullable Line nextFilled() {
    Line line = next();
    while (line != null && line.isBlank()) {
      line = next();
    }
    return line;
  }

  /** The next line that is not blank, which must be there to give {@code what}. */
  public Line expect(String what) {
    Line line = nextFilled();
    if (line == null) {
      throw errorAtEnd("the file ends before " + what);
    }
    return line;
  }

  /** A failure at the last line read, to be thrown. */
  public Failure errorAtEnd(String problem) {
    return new Line(name, Math.max(1, lineNumber), "").error(problem);
  }

  /** All remaining lines that are not blank. */
  public List<Line> filledLines() {
    List<Line> lines = new ArrayList<>();
    for (Line line = nextFilled(); line != null; line = nextFilled()) {
      lines.add(line);
    }
    return lines;
  }

  private void append(char c) {
    if (c == 0) {
      throw line().error("this is no text file");
    }
    if (text.length() == LONGEST_LINE) {
      throw line().error("the line is longer than the limit of " + LONGEST_LINE + " characters");
    }
    if (c > ' ' && c < 0x7f) {
      text.append(c);
    } else if (c != BYTE_ORDER_MARK && c != ZERO_WIDTH_SPACE && c != DOS_END_OF_FILE) {
      text.append(Character.isWhitespace(c) || Character.isSpaceChar(c) ? ' ' : c);
    }
  }

  private Line line() {
    return new Line(name, ++lineNumber, text.toString());
  }

  private boolean fill() {
    try {
      position = 0;
      limit = Math.max(0, reader.read(buffer));
    } catch (IOException e) {
      throw Failure.cannot("read " + name, e);
    }
    // A pipe or a device has no size to check beforehand.
    charactersRead += limit;
    if (charactersRead > maxBytes) {
      throw tooLarge(name, maxBytes);
    }
    return limit > 0;
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw Failure.cannot("read " + name, e);
    }
  }
}
