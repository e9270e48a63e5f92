package jmpi.internal.bench.results;

import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table's text with its title, header and comments blanked. Dropping them instead would make the
 * parser's line numbers wrong.
 */
final class DataLines extends Reader {
  /** A spreadsheet's errors start with the same sign, and must not vanish as comments. */
  private static final Pattern COMMENT = Pattern.compile("\\s*#(?!DIV/0|N/A|NAME|NUM|REF|VALUE)");

  private final Iterator<String> lines;
  private int linesToBlank;
  private CharBuffer rest = CharBuffer.allocate(0);

  DataLines(Stream<String> text, int headerLine) {
    lines = text.iterator();
    linesToBlank = headerLine;
  }

  @Override
  public int read(char[] into, int offset, int length) {
    if (!rest.hasRemaining()) {
      if (!lines.hasNext()) {
        return -1;
      }
      String line = lines.next();
      boolean blank = linesToBlank-- > 0 || COMMENT.matcher(line).lookingAt();
      rest = CharBuffer.wrap(blank ? "\n" : line + "\n");
    }
    int count = Math.min(length, rest.remaining());
    rest.get(into, offset, count);
    return count;
  }

  @Override
  public void close() {}
}
