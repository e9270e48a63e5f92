package jmpi.internal.schedule.algorithm;

import java.util.Arrays;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.Span;

/** A cut of a vector into consecutive blocks. */
final class Partition {
  /** Where each block starts, and last where the vector ends. */
  private final long[] starts;

  private Partition(long[] starts) {
    this.starts = starts;
  }

  static Partition ofSizes(long[] bytes) {
    long[] starts = new long[bytes.length + 1];
    for (int i = 0; i < bytes.length; i++) {
      starts[i + 1] = starts[i] + bytes[i];
    }
    return new Partition(starts);
  }

  static Partition ofEqual(int blocks, long blockBytes) {
    long[] sizes = new long[blocks];
    Arrays.fill(sizes, blockBytes);
    return ofSizes(sizes);
  }

  /** Blocks as equal as cuts at multiples of the grain allow. */
  static Partition balanced(int blocks, long bytes, long grain) {
    long grains = bytes / grain;
    long[] starts = new long[blocks + 1];
    for (int i = 1; i < blocks; i++) {
      starts[i] = (grains / blocks * i + Math.min(i, grains % blocks)) * grain;
    }
    starts[blocks] = bytes;
    return new Partition(starts);
  }

  long bytes() {
    return starts[starts.length - 1];
  }

  /** The bytes of blocks {@code first} to {@code end - 1}. */
  long bytes(int first, int end) {
    return starts[end] - starts[first];
  }

  /** Blocks {@code first} to {@code end - 1} of a whole vector. */
  Span range(Span vector, int first, int end) {
    return vector.slice(starts[first], bytes(first, end));
  }

  Span block(Span vector, int index) {
    return range(vector, index, index + 1);
  }

  Blocks over(Span vector) {
    return Blocks.at(vector.buffer(), offsetsIn(vector), sizes());
  }

  private long[] offsetsIn(Span vector) {
    long[] offsets = new long[starts.length - 1];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = vector.offset() + starts[i];
    }
    return offsets;
  }

  private long[] sizes() {
    long[] sizes = new long[starts.length - 1];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = bytes(i, i + 1);
    }
    return sizes;
  }
}
