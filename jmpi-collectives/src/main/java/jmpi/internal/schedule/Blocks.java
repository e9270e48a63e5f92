package jmpi.internal.schedule;

/** One span for each rank. */
@FunctionalInterface
public interface Blocks {
  Span get(int index);

  /** Blocks anywhere in one buffer. */
  static Blocks at(int buffer, long[] offsets, long[] bytes) {
    return new Listed(buffer, offsets, bytes);
  }

  /** Blocks of one size, side by side from the start of a buffer. */
  static Blocks equal(int buffer, long blockBytes) {
    return new Equal(buffer, blockBytes);
  }

  /** Not a lambda, since linking the first of those slows a rank's start. */
  final class Listed implements Blocks {
    private final int buffer;
    private final long[] offsets;
    private final long[] bytes;

    private Listed(int buffer, long[] offsets, long[] bytes) {
      this.buffer = buffer;
      this.offsets = offsets;
      this.bytes = bytes;
    }

    @Override
    public Span get(int index) {
      return new Span(buffer, offsets[index], bytes[index]);
    }
  }

  /** See {@link #equal}. */
  record Equal(int buffer, long blockBytes) implements Blocks {
    @Override
    public Span get(int index) {
      return new Span(buffer, index * blockBytes, blockBytes);
    }
  }
}
