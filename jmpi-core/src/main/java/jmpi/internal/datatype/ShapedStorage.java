package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** The bytes that a shape with gaps picks out of another view. */
final class ShapedStorage implements Storage {
  private final View whole;
  private final long origin;
  private final Shape shape;

  ShapedStorage(View whole, long origin, Shape shape) {
    this.whole = whole;
    this.origin = origin;
    this.shape = shape;
  }

  @Override
  public void read(long at, MemorySegment to, long toOffset, long bytes) {
    if (bytes > 0) {
      shape.walk(origin, at, bytes, new Mover(whole, to, toOffset, true));
    }
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    if (bytes > 0) {
      shape.walk(origin, at, bytes, new Mover(whole, from, fromOffset, false));
    }
  }

  @Override
  public void locate(long at, long bytes, Footprint footprint) {
    shape.walk(origin, at, bytes, (address, length) -> whole.locate(address, length, footprint));
  }

  /** Copies each run that it is shown to the packed bytes, or from them. */
  private static final class Mover implements RunVisitor {
    private final View whole;
    private final MemorySegment packed;
    private final boolean packing;
    private long position;

    Mover(View whole, MemorySegment packed, long position, boolean packing) {
      this.whole = whole;
      this.packed = packed;
      this.position = position;
      this.packing = packing;
    }

    @Override
    public void run(long address, long bytes) {
      if (packing) {
        whole.read(address, packed, position, bytes);
      } else {
        whole.write(address, packed, position, bytes);
      }
      position += bytes;
    }

    @Override
    public void runs(long address, long bytes, long stride, long count) {
      if (!whole.contiguous) {
        RunVisitor.super.runs(address, bytes, stride, count);
        return;
      }
      long first = whole.offset + address;
      if (packing) {
        copyStrided(whole.memory(), first, stride, packed, position, bytes, bytes, count);
      } else {
        copyStrided(packed, position, bytes, whole.memory(), first, stride, bytes, count);
      }
      position += bytes * count;
    }
  }

  /** A column of single primitives is the common case, and a load and a store beat a bulk copy. */
  private static void copyStrided(
      MemorySegment from,
      long fromAt,
      long fromStride,
      MemorySegment to,
      long toAt,
      long toStride,
      long bytes,
      long count) {
    if (bytes == Long.BYTES) {
      for (long i = 0; i < count; i++) {
        long value = from.get(JAVA_LONG_UNALIGNED, fromAt + i * fromStride);
        to.set(JAVA_LONG_UNALIGNED, toAt + i * toStride, value);
      }
    } else if (bytes == Integer.BYTES) {
      for (long i = 0; i < count; i++) {
        int value = from.get(JAVA_INT_UNALIGNED, fromAt + i * fromStride);
        to.set(JAVA_INT_UNALIGNED, toAt + i * toStride, value);
      }
    } else if (bytes == 1) {
      for (long i = 0; i < count; i++) {
        to.set(JAVA_BYTE, toAt + i * toStride, from.get(JAVA_BYTE, fromAt + i * fromStride));
      }
    } else {
      for (long i = 0; i < count; i++) {
        MemorySegment.copy(from, fromAt + i * fromStride, to, toAt + i * toStride, bytes);
      }
    }
  }
}
