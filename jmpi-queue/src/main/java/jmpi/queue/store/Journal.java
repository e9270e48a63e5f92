package jmpi.queue.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.queue.core.Change;
import jmpi.queue.core.QueueState;

/**
 * Every change of a queue, one JSON object a line after a line with the format. A change takes
 * effect only once it is on the disk. So a last line without its end is of a change that never did,
 * and is left out.
 */
public final class Journal {
  private static final int FORMAT = 1;
  private static final int BLOCK_BYTES = 1 << 16;
  private static final Gson GSON =
      new GsonBuilder().disableHtmlEscaping().setStrictness(Strictness.STRICT).create();
  private static final Map<String, Class<?>> KINDS =
      Stream.of(Change.class.getPermittedSubclasses())
          .collect(Collectors.toMap(Journal::nameOf, kind -> kind));

  private final Path file;
  private final QueueState state = new QueueState();

  /** The bytes and the number of the whole lines so far. */
  private long length;

  private long lines;

  /** Reads a journal, which need not exist yet. */
  public Journal(Path file) {
    this.file = file;
    catchUp();
  }

  public QueueState state() {
    return state;
  }

  /** Applies what has been appended since the last call. */
  public void catchUp() {
    if (Files.notExists(file)) {
      return;
    }
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(length);
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      for (byte[] block = in.readNBytes(BLOCK_BYTES);
          block.length > 0;
          block = in.readNBytes(BLOCK_BYTES)) {
        int start = 0;
        for (int at = 0; at < block.length; at++) {
          if (block[at] == '\n') {
            line.write(block, start, at - start);
            apply(line.toString(UTF_8));
            length += line.size() + 1;
            line.reset();
            start = at + 1;
          }
        }
        line.write(block, start, block.length - start);
      }
    } catch (IOException e) {
      throw CommandException.cannot("read " + file, e);
    }
  }

  private void apply(String line) {
    lines++;
    int format = FORMAT;
    try {
      JsonObject record = GSON.fromJson(line, JsonObject.class);
      if (lines == 1) {
        format = record.get("format").getAsInt();
      } else {
        Class<?> kind = Objects.requireNonNull(KINDS.get(record.get("change").getAsString()));
        state.apply((Change) GSON.fromJson(record, kind), record.get("millis").getAsLong());
      }
    } catch (RuntimeException e) {
      throw CommandException.badInput(
          file + ":" + lines + ": the record is damaged; mend it, or start in another folder");
    }
    if (format != FORMAT) {
      throw CommandException.badInput(
          file + " has format " + format + ", and this release reads up to " + FORMAT);
    }
  }

  /** Stores changes that the state has already. Only the holder of the folder's lock may. */
  public void append(List<Change> changes, long millis) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    StringBuilder text = new StringBuilder(length == 0 ? "{\"format\":" + FORMAT + "}\n" : "");
    for (Change change : changes) {
      JsonObject record = new JsonObject();
      record.addProperty("millis", millis);
      record.addProperty("change", nameOf(change.getClass()));
      record.asMap().putAll(GSON.toJsonTree(change).getAsJsonObject().asMap());
      text.append(GSON.toJson(record)).append('\n');
    }
    try (FileChannel out = FileChannel.open(file, CREATE, WRITE)) {
      out.truncate(length).position(length);
      for (ByteBuffer bytes = UTF_8.encode(text.toString()); bytes.hasRemaining(); ) {
        out.write(bytes);
      }
      out.force(false);
      if (length == 0) {
        DurableFile.forceFolderOf(file);
      }
      length = out.position();
    }
  }

  private static String nameOf(Class<?> kind) {
    return Text.lower(kind.getSimpleName());
  }
}
