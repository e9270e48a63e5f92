package jmpi.internal.schedule;

import java.util.Objects;

/** A run of bytes in one of a collective's numbered buffers. */
public record Span(int buffer, long offset, long bytes) {
  public static final int SCRATCH = 0;
  public static final int INPUT = 1;
  public static final int OUTPUT = 2;

  /** The payload of a message that only signals. */
  public static final Span NOTHING = new Span(SCRATCH, 0, 0);

  public static Span input(long bytes) {
    return new Span(INPUT, 0, bytes);
  }

  public static Span output(long bytes) {
    return new Span(OUTPUT, 0, bytes);
  }

  public Span slice(long from, long length) {
    Objects.checkFromIndexSize(from, length, bytes);
    return new Span(buffer, offset + from, length);
  }

  public long end() {
    return offset + bytes;
  }

  public boolean isEmpty() {
    return bytes == 0;
  }

  public boolean overlaps(Span other) {
    return buffer == other.buffer && Math.max(offset, other.offset) < Math.min(end(), other.end());
  }

  /** Compares the fields itself, since linking a record's own method slows a rank's start. */
  public boolean isSameAs(Span other) {
    return buffer == other.buffer && offset == other.offset && bytes == other.bytes;
  }
}
