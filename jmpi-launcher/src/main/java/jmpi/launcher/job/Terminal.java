package jmpi.launcher.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import jmpi.launcher.protocol.Daemons;

/** Merges the ranks' output into jmpirun's two streams, a whole line at a time. */
public final class Terminal {
  /** A longer line is passed on in pieces. */
  static final int MAX_LINE_BYTES = 16 << 20;

  private static final long PROMPT_CHECK_MILLIS = 50;

  /** What a JVM says of options that jmpirun gave it. */
  private static final List<String> NOISE =
      List.of("WARNING: Using incubator modules", "NOTE: Picked up JDK_JAVA_OPTIONS");

  private static final int NOISE_BYTES = 32;
  private static final int NOBODY = -1;

  private final ReentrantLock lock = new ReentrantLock();
  private final Stream out;
  private final Stream err;
  private final boolean tag;
  private volatile boolean broken;

  /** With {@code tag}, each line begins with its rank, in Open MPI's form. */
  public Terminal(OutputStream out, OutputStream err, boolean tag) {
    this.out = new Stream(out, "stdout");
    this.err = new Stream(err, "stderr");
    this.tag = tag;
  }

  /** Shows a line of rank 0 that stays unfinished for this long: it may be asking for input. */
  public void showPromptsAfter(long millis) {
    Daemons.start(
        "jmpi-prompts",
        () -> {
          while (true) {
            Thread.sleep(PROMPT_CHECK_MILLIS);
            locked(
                () -> {
                  out.showPrompt(millis);
                  err.showPrompt(millis);
                });
          }
        });
  }

  /** Takes bytes from a rank, and waits while the stream's reader is behind. */
  void print(int rank, boolean error, byte[] bytes) {
    locked(() -> (error ? err : out).take(rank, bytes));
  }

  /** Prints the last lines of ranks that did not finish them. */
  void finish() {
    locked(
        () -> {
          out.finish();
          err.finish();
        });
  }

  /** Prints a message of jmpirun's own, even while nobody reads standard output. */
  public void say(String message) {
    String start = err.unfinishedBy == NOBODY ? "jmpirun: " : "\njmpirun: ";
    err.unfinishedBy = NOBODY;
    err.write((start + message + "\n").getBytes(UTF_8));
  }

  /** Whether a write is under way, which lasts as long as the reader likes. */
  boolean isBusy() {
    return lock.isLocked();
  }

  /** Whether standard output takes no more, as after {@code | head}. */
  boolean isBroken() {
    return broken;
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  private final class Stream {
    private final OutputStream target;
    private final String name;
    private final Map<Integer, ByteArrayOutputStream> pending = new TreeMap<>();
    private volatile int unfinishedBy = NOBODY;
    private long promptSinceNanos;

    Stream(OutputStream target, String name) {
      this.target = target;
      this.name = name;
    }

    void take(int rank, byte[] bytes) {
      ByteArrayOutputStream line = pending.computeIfAbsent(rank, r -> new ByteArrayOutputStream());
      ByteArrayOutputStream batch = new ByteArrayOutputStream();
      int start = 0;
      for (int i = 0; i < bytes.length; i++) {
        if (bytes[i] == '\n') {
          line.write(bytes, start, i + 1 - start);
          move(rank, line, batch);
          start = i + 1;
        }
      }
      if (rank == 0 && line.size() == 0) {
        promptSinceNanos = System.nanoTime();
      }
      line.write(bytes, start, bytes.length - start);
      if (line.size() > MAX_LINE_BYTES) {
        move(rank, line, batch);
      }
      write(batch.toByteArray());
    }

    private void move(int rank, ByteArrayOutputStream line, ByteArrayOutputStream batch) {
      byte[] bytes = line.toByteArray();
      line.reset();
      if (bytes.length == 0 || (this == err && isNoise(bytes))) {
        return;
      }
      if (unfinishedBy != rank) {
        if (unfinishedBy != NOBODY) {
          batch.write('\n');
        }
        if (tag) {
          batch.writeBytes(("[1," + rank + "]<" + name + ">:").getBytes(UTF_8));
        }
      }
      batch.writeBytes(bytes);
      unfinishedBy = bytes[bytes.length - 1] == '\n' ? NOBODY : rank;
    }

    private static boolean isNoise(byte[] line) {
      return NOISE.contains(new String(line, 0, Math.min(line.length, NOISE_BYTES), ISO_8859_1));
    }

    void showPrompt(long afterMillis) {
      ByteArrayOutputStream line = pending.get(0);
      long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - promptSinceNanos);
      if (line != null && waited >= afterMillis) {
        flush(0, line);
      }
    }

    void finish() {
      pending.forEach(this::flush);
    }

    private void flush(int rank, ByteArrayOutputStream line) {
      ByteArrayOutputStream batch = new ByteArrayOutputStream();
      move(rank, line, batch);
      write(batch.toByteArray());
    }

    void write(byte[] bytes) {
      try {
        target.write(bytes);
      } catch (IOException e) {
        if (this == out) {
          broken = true;
        }
      }
    }
  }
}
