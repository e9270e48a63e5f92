package jmpi.internal.bench.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Csv;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.TextFile;

/** Appends runs to a results file, each safe on disk before the next starts. */
public final class ResultsWriter implements AutoCloseable {
  private static final String HEADER =
      "app,environment,mode,ranks,repetition,seconds,status,value,unit,size,oversubscribed,hosts,"
          + "result,ended,hardware,jvm,version,format";
  private static final String HEADER_WITH_SHARE = HEADER + "," + ResultsReader.MPI_PERCENT;

  /** Far past the data, since Windows would keep readers out of a locked range. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private final Path file;
  private final FileChannel channel;
  private final List<Run> earlier;
  private final boolean hasShare;

  private ResultsWriter(Path file, FileChannel channel, List<Run> earlier, boolean hasShare) {
    this.hasShare = hasShare;
    this.file = file;
    this.channel = channel;
    this.earlier = earlier;
  }

  /** Starts a file, or continues one that this class wrote. Any other file is left untouched. */
  public static ResultsWriter open(Path file, Consumer<String> warnings) {
    return open(file, false, warnings);
  }

  /** The same, and with {@code needsShare} the file must have a column for the share of MPI. */
  public static ResultsWriter open(Path file, boolean needsShare, Consumer<String> warnings) {
    try {
      boolean fresh = !Files.exists(file) || Files.size(file) == 0;
      // All reading comes first: closing any descriptor of a file drops the process's lock on it.
      List<Run> earlier = fresh ? List.of() : ResultsReader.read(file, warnings);
      String bytes = fresh ? "" : Files.readString(file, ISO_8859_1);
      String header = bytes.lines().findFirst().orElse(needsShare ? HEADER_WITH_SHARE : HEADER);
      boolean hasShare = header.equals(HEADER_WITH_SHARE);
      if (!hasShare && !header.equals(HEADER)) {
        throw BenchException.badInput(
            "%s does not have the layout that jmpibench writes, so nothing can be added to it;"
                + " name another file with --out, and give both to 'jmpibench report'",
            file);
      }
      if (needsShare && !hasShare) {
        throw BenchException.badInput(
            "%s was started without --communication; name another file with --out", file);
      }
      boolean torn = !fresh && Sheet.read(file, List.of("format")).endsMidRow();
      TextFile.makeFolderOf(file);
      ResultsWriter writer = new ResultsWriter(file, lock(file), earlier, hasShare);
      writer.channel.truncate(torn ? bytes.lastIndexOf('\n') + 1 : writer.channel.size());
      if (fresh) {
        writer.write(header + "\n");
      } else if (!torn && !bytes.endsWith("\n")) {
        writer.write("\n");
      }
      return writer;
    } catch (IOException e) {
      throw BenchException.cannot("write", file, e);
    }
  }

  private static FileChannel lock(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
    boolean taken;
    try {
      taken = channel.tryLock(LOCKED_BYTE, 1, false) == null;
    } catch (OverlappingFileLockException e) {
      taken = true;
    } catch (IOException noLocksHere) {
      // Some cluster file systems are mounted without locks, which must not stop a study.
      taken = false;
    }
    if (taken) {
      channel.close();
      throw BenchException.badInput("another jmpibench is writing %s", file);
    }
    return channel;
  }

  /** The runs that the file held when it was opened. */
  public List<Run> earlier() {
    return earlier;
  }

  /** Adds a row. */
  public void append(Run run) {
    Point point = run.point();
    Run.Details details = run.details();
    boolean timed = run.unit() == Unit.SECONDS;
    List<String> cells =
        new ArrayList<>(
            List.of(
                point.app(),
                point.environment(),
                point.mode(),
                Integer.toString(point.ranks()),
                Integer.toString(run.repetition()),
                figure(run.seconds()),
                run.failed() ? "failed" : "ok",
                timed ? "" : figure(run.value()),
                timed ? "" : run.unit().symbol(),
                details.size(),
                details.oversubscribed() ? "yes" : "no",
                details.hosts(),
                details.result(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                details.platform().hardware(),
                details.platform().jvm(),
                details.platform().version(),
                Integer.toString(ResultsReader.FORMAT)));
    if (hasShare) {
      cells.add(figure(run.mpiPercent()));
    }
    try {
      write(Csv.line(cells.stream().map(Text::oneLine).toList()));
    } catch (IOException e) {
      throw BenchException.cannot("write", file, e);
    }
  }

  private static String figure(double value) {
    return Double.isNaN(value)
        ? ""
        : Text.plain(BigDecimal.valueOf(value).round(new MathContext(7)).doubleValue());
  }

  private void write(String text) throws IOException {
    ByteBuffer bytes = UTF_8.encode(text);
    while (bytes.hasRemaining()) {
      channel.write(bytes, channel.size());
    }
    channel.force(false);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
