package jmpi.internal.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TextFile} of any size, read a line at a time, with any system's line ends. Tabs and
 * no-break spaces become spaces. Whatever goes wrong is a {@link CommandException} that names the
 * file.
 */
public final class LineReader implements AutoCloseable {
  /** The most characters in a line. */
  public static final int LONGEST_LINE = 1 << 16;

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

  private LineReader(String name, Reader reader, long maxBytes) {
    this.name = name;
    this.reader = reader;
    this.maxBytes = maxBytes;
  }

  /** Opens a file of at most {@code maxBytes}. */
  public static LineReader open(Path file, long maxBytes) {
    String name = file.toString();
    try {
      if (Files.isDirectory(file)) {
        throw CommandException.badInput("cannot read " + name + ": it is a folder");
      }
      if (Files.size(file) > maxBytes) {
        throw TextFile.tooLarge(name, maxBytes);
      }
      return new LineReader(name, TextFile.reader(Files.newInputStream(file)), maxBytes);
    } catch (IOException e) {
      throw CommandException.cannot("read " + name, e);
    }
  }

  /** Built-in text, read as a file of this name would be. */
  public static LineReader of(String name, String text) {
    return new LineReader(name, new StringReader(text), Long.MAX_VALUE);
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
  public CommandException errorAtEnd(String problem) {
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
      throw line().error(TextFile.NO_TEXT);
    }
    if (text.length() == LONGEST_LINE) {
      throw line().error("the line is longer than the limit of " + LONGEST_LINE + " characters");
    }
    if (c > ' ' && c < 0x7f) {
      text.append(c);
    } else if (TextFile.INVISIBLE.indexOf(c) < 0) {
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
      throw CommandException.cannot("read " + name, e);
    }
    // A pipe or a device has no size to check beforehand.
    charactersRead += limit;
    if (charactersRead > maxBytes) {
      throw TextFile.tooLarge(name, maxBytes);
    }
    return limit > 0;
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw CommandException.cannot("read " + name, e);
    }
  }
}
