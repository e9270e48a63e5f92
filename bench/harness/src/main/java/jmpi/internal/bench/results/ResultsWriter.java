package jmpi.internal.bench.results;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.report.Csv;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Appends runs to a results file, each safe on disk before the next starts. */
public final class ResultsWriter implements AutoCloseable {
  private static final String FIRST_HEADER =
      "app,environment,mode,ranks,repetition,seconds,status,value,unit,size,oversubscribed,hosts,"
          + "result,ended,hardware,jvm,version,format";

  /** A format only adds columns at the end, so that older rows stay right under a newer header. */
  private static final List<String> HEADERS =
      List.of(
          FIRST_HEADER,
          FIRST_HEADER + ",mpi_percent",
          FIRST_HEADER
              + ",mpi_percent,wall_seconds,solver_seconds,other_load,work,method,command,checksum,"
              + "jmpirun,image,ranks_per_host,output");

  private static final String HEADER = HEADERS.getLast();

  /** Far past the data, since Windows would keep readers out of a locked range. */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private final Path file;
  private final List<Run> earlier;
  private FileChannel channel;

  /** What stands under an older header, until the first new row makes the header grow. */
  private Optional<String> olderRows = Optional.empty();

  private ResultsWriter(Path file, FileChannel channel, List<Run> earlier) {
    this.file = file;
    this.channel = channel;
    this.earlier = earlier;
  }

  /** Starts a file, or continues one that this class wrote. Any other file is left untouched. */
  public static ResultsWriter open(Path file, Consumer<String> warnings) {
    try {
      if (Files.exists(file) && Files.size(file) > 0) {
        return resume(file, warnings);
      }
      BenchFiles.makeFolderOf(file);
      ResultsWriter writer = new ResultsWriter(file, lock(file), List.of());
      writer.write(UTF_8.encode(HEADER + "\n"));
      return writer;
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }

  private static ResultsWriter resume(Path file, Consumer<String> warnings) throws IOException {
    // All reading comes first: closing any descriptor of a file drops the process's lock on it.
    Sheet sheet = ResultsReader.sheet(file);
    List<Run> earlier = ResultsReader.runs(file, sheet, warnings);
    String bytes = Files.readString(file, ISO_8859_1);
    String header = bytes.lines().findFirst().orElseThrow();
    if (!HEADERS.contains(header)) {
      throw CommandException.badInput(
          "%s does not have the layout that jmpibench writes, so nothing can be added to it;"
              + " name another file with --out, and give both to 'jmpibench report'",
          file);
    }
    ResultsWriter writer = new ResultsWriter(file, lock(file), earlier);
    if (sheet.endsMidRow()) {
      bytes = bytes.substring(0, bytes.lastIndexOf('\n') + 1);
      writer.channel.truncate(bytes.length());
    } else if (!bytes.endsWith("\n")) {
      bytes += "\n";
      writer.write(UTF_8.encode("\n"));
    }
    if (!header.equals(HEADER)) {
      writer.olderRows = Optional.of(bytes.substring(header.length()));
    }
    return writer;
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
      throw CommandException.badInput("another jmpibench is writing %s", file);
    }
    return channel;
  }

  /** The runs that the file held when it was opened. */
  public List<Run> earlier() {
    return earlier;
  }

  /** Adds a row. */
  public void append(Run run) {
    Map<String, String> cells = cells(run);
    List<String> row = Stream.of(HEADER.split(",", -1)).map(cells::get).map(Text::oneLine).toList();
    try {
      if (olderRows.isPresent()) {
        growHeader(olderRows.get());
        olderRows = Optional.empty();
      }
      write(UTF_8.encode(Csv.line(row)));
    } catch (IOException e) {
      throw CommandException.cannot("write " + file, e);
    }
  }

  private static Map<String, String> cells(Run run) {
    boolean timed = run.unit() == Unit.SECONDS;
    Map<String, String> cells = new HashMap<>();
    cells.put("app", run.point().app());
    cells.put("environment", run.point().environment());
    cells.put("mode", run.point().mode());
    cells.put("ranks", Integer.toString(run.point().ranks()));
    cells.put("repetition", Integer.toString(run.repetition()));
    cells.put("seconds", Text.figure(run.seconds()));
    cells.put("status", run.failed() ? "failed" : "ok");
    cells.put("value", timed ? "" : Text.figure(run.value()));
    cells.put("unit", timed ? "" : run.unit().symbol());
    cells.put("oversubscribed", run.details().oversubscribed() ? "yes" : "no");
    cells.put("result", run.details().result());
    cells.put("output", run.details().output());
    cells.put("ended", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    cells.put("format", Integer.toString(ResultsReader.FORMAT));
    for (Fact fact : Fact.values()) {
      cells.put(fact.column(), run.fact(fact));
    }
    for (Measure measure : Measure.values()) {
      cells.put(measure.column(), Text.figure(run.measure(measure)));
    }
    return cells;
  }

  /** Replaces the file by a finished copy, so that a kill meanwhile loses nothing. */
  private void growHeader(String rows) throws IOException {
    Path real = file.toRealPath();
    Path copy = real.resolveSibling(real.getFileName() + "." + UUID.randomUUID());
    Files.copy(real, copy, StandardCopyOption.COPY_ATTRIBUTES);
    try (FileChannel _ = channel) {
      channel = lock(copy).truncate(0);
      write(ISO_8859_1.encode(HEADER + rows));
    }
    Files.move(copy, real, StandardCopyOption.ATOMIC_MOVE);
  }

  private void write(ByteBuffer bytes) throws IOException {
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
