package jmpi.launcher.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Merges ranks' output into one stream or file, a whole line at a time. Its caller has a lock. */
final class LineMerger {
  /** A longer line is passed on in pieces. */
  static final int MAX_LINE_BYTES = 16 << 20;

  /** What a JVM says of options that jmpirun gave it. */
  private static final List<String> NOISE =
      List.of("WARNING: Using incubator modules", "NOTE: Picked up JDK_JAVA_OPTIONS");

  private static final int NOISE_BYTES = 32;
  private static final int NOBODY = -1;

  private final Consumer<byte[]> target;
  private final IntFunction<String> prefixOfRank;
  private final boolean hasErrors;
  private final Map<Integer, ByteArrayOutputStream> pending = new TreeMap<>();
  private volatile int unfinishedBy = NOBODY;
  private long promptSinceNanos;

  /** With {@code hasErrors} it carries standard error, and so a JVM's remarks. */
  LineMerger(Consumer<byte[]> target, IntFunction<String> prefixOfRank, boolean hasErrors) {
    this.target = target;
    this.prefixOfRank = prefixOfRank;
    this.hasErrors = hasErrors;
  }

  void take(int rank, byte[] bytes) {
    ByteArrayOutputStream line = pending.computeIfAbsent(rank, _ -> new ByteArrayOutputStream());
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
    write(batch);
  }

  private void move(int rank, ByteArrayOutputStream line, ByteArrayOutputStream batch) {
    byte[] bytes = line.toByteArray();
    line.reset();
    if (bytes.length == 0 || (hasErrors && isNoise(bytes))) {
      return;
    }
    if (unfinishedBy != rank) {
      if (unfinishedBy != NOBODY) {
        batch.write('\n');
      }
      batch.writeBytes(prefixOfRank.apply(rank).getBytes(UTF_8));
    }
    batch.writeBytes(bytes);
    unfinishedBy = bytes[bytes.length - 1] == '\n' ? NOBODY : rank;
  }

  private static boolean isNoise(byte[] line) {
    return NOISE.contains(new String(line, 0, Math.min(line.length, NOISE_BYTES), ISO_8859_1));
  }

  /** Writes a line that is no rank's. It needs no lock. */
  void interject(String line) {
    String start = unfinishedBy == NOBODY ? "" : "\n";
    unfinishedBy = NOBODY;
    target.accept((start + line + "\n").getBytes(UTF_8));
  }

  void showPrompt(long afterMillis) {
    ByteArrayOutputStream line = pending.get(0);
    long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - promptSinceNanos);
    if (line != null && waited >= afterMillis) {
      flush(0, line);
    }
  }

  /** Writes the lines that are not finished. */
  void flush() {
    pending.forEach(this::flush);
  }

  private void flush(int rank, ByteArrayOutputStream line) {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    move(rank, line, batch);
    write(batch);
  }

  private void write(ByteArrayOutputStream batch) {
    if (batch.size() > 0) {
      target.accept(batch.toByteArray());
    }
  }
}
