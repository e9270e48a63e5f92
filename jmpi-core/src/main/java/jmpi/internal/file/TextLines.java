package jmpi.internal.file;

import static jmpi.internal.collective.CollectiveCalls.asOneCall;
import static jmpi.internal.collective.CollectiveCalls.scopeOf;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.AllOrNone;
import jmpi.internal.messaging.Scope;
import jmpi.internal.text.IoErrors;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One rank's lines of a text file: those that start in its even share of the bytes. Neighbours find
 * the same boundary by the same rule, so they exchange nothing but the file's size.
 */
public final class TextLines extends Spliterators.AbstractSpliterator<String> {
  /** Stands for bytes that cannot be decoded: half a surrogate pair, which no decoder gives. */
  private static final int UNDECODED = Character.MIN_LOW_SURROGATE;

  private final Scope scope;
  private final Path path;
  private Charset charset;
  private long size;
  private long textStart;

  /** Where this rank's lines start and end, in bytes. */
  private long start;

  private long end;
  private long linesRead;
  private @Nullable BufferedReader reader;

  private TextLines(Scope scope, Path path, Charset charset) {
    super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
    this.scope = scope;
    this.path = path;
    // Java's "UTF-16" would look for a byte order mark in every share.
    this.charset = charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : charset;
  }

  public static Stream<String> of(Communicator communicator, Path path, Charset charset) {
    TextLines lines = new TextLines(scopeOf(communicator), path, charset);
    return asOneCall(
        communicator,
        "ParallelFile.lines",
        plain -> {
          AllOrNone ranks = new AllOrNone(plain);
          ranks.all(lines::findShare);
          if (!ranks.isSame(lines.size)) {
            throw lines.error("the ranks see files of different sizes", null);
          }
          return StreamSupport.stream(lines, false).onClose(lines::close);
        });
  }

  @Override
  public boolean tryAdvance(Consumer<? super String> action) {
    if (start == end) {
      return false;
    }
    try {
      if (reader == null) {
        reader = readerOf(start, end);
      }
      String line = reader.readLine();
      if (line == null) {
        close();
        return false;
      }
      linesRead++;
      if (isNoText(line)) {
        throw undecodable();
      }
      action.accept(line);
      return true;
    } catch (IOException e) {
      throw error(IoErrors.reason(e), e);
    }
  }

  private void findShare() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        throw error("it is no regular file, and so cannot be read from several places", null);
      }
      size = file.size();
      try (BOMInputStream marked =
          BOMInputStream.builder()
              .setPath(path)
              .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
              .get()) {
        if (marked.hasBOM()) {
          charset = Charset.forName(marked.getBOMCharsetName());
          textStart = marked.getBOM().length();
        }
      }
      // The last rank reads on to the end, since a file of the system may give no size.
      boolean isLast = scope.rank() == scope.size() - 1;
      long shareEnd = isLast ? Long.MAX_VALUE : shareStart(scope.rank() + 1);
      start = lineStart(shareStart(scope.rank()), shareEnd);
      end = start == shareEnd || isLast ? shareEnd : lineStart(shareEnd, size);
    } catch (IOException e) {
      throw error(IoErrors.reason(e), e);
    }
  }

  /** Shares are whole code units, each of which is as long as a line feed. */
  private long shareStart(int rank) {
    int unit = "\n".getBytes(charset).length;
    long units = Math.max(0, size - textStart) / unit;
    int ranks = scope.size();
    return textStart + unit * (units / ranks * rank + Math.min(rank, units % ranks));
  }

  /**
   * The first start of a line at or after a position, or the limit if none comes before it. The
   * limit keeps the ranks that lie within one long line from each reading all of it.
   */
  private long lineStart(long from, long limit) throws IOException {
    if (from == textStart) {
      return from;
    }
    byte[] lineFeed = "\n".getBytes(charset);
    byte[] carriageReturn = "\r".getBytes(charset);
    byte[] unit = new byte[lineFeed.length];
    try (InputStream in = new BufferedInputStream(bytesFrom(from - unit.length))) {
      boolean afterReturn = false;
      // The unit that is read lies at the position, and the first one just before "from".
      for (long at = from - unit.length; at < limit; at += unit.length) {
        if (in.readNBytes(unit, 0, unit.length) < unit.length) {
          return Math.min(size, limit);
        } else if (Arrays.equals(unit, lineFeed)) {
          return at + unit.length;
        } else if (afterReturn) {
          return at;
        }
        afterReturn = Arrays.equals(unit, carriageReturn);
      }
      return limit;
    }
  }

  private BufferedReader readerOf(long from, long to) throws IOException {
    return new BufferedReader(
        new InputStreamReader(
            BoundedInputStream.builder()
                .setInputStream(bytesFrom(from))
                .setMaxCount(to - from)
                .get(),
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(Character.toString(UNDECODED))));
  }

  private InputStream bytesFrom(long position) throws IOException {
    InputStream in = Files.newInputStream(path);
    try {
      in.skipNBytes(position);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Zeros are what UTF-16 without a byte order mark looks like in UTF-8. */
  private static boolean isNoText(String line) {
    return line.indexOf(0) >= 0
        || (line.indexOf(UNDECODED) >= 0 && line.codePoints().anyMatch(c -> c == UNDECODED));
  }

  private MpiException undecodable() throws IOException {
    try (BufferedReader earlier = readerOf(textStart, start)) {
      long number = earlier.lines().count() + linesRead;
      return error(
          "line %d is no %s text; save the file as UTF-8, or name its charset"
              .formatted(number, charset),
          null);
    }
  }

  private void close() {
    end = start;
    try {
      if (reader != null) {
        reader.close();
      }
    } catch (IOException e) {
      throw error(IoErrors.reason(e), e);
    }
  }

  private MpiException error(String reason, @Nullable IOException cause) {
    String host = scope.endpoint().directory().hostName(scope.peer(scope.rank()));
    return new MpiException(
        Kind.IO, "%s on %s: cannot read %s: %s".formatted(scope, host, path, reason), cause);
  }
}
