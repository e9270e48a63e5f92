package jmpi.internal.file;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jmpi.Datatype;

/** Turns packed primitives between the machine's byte order and big-endian. */
final class External32 {
  private External32() {}

  /** The nearest place at or before this one in a message where a primitive starts or ends. */
  static long boundary(Datatype type, long at) {
    long boundary = at;
    while (type.primitivesIn(boundary) < 0) {
      boundary--;
    }
    return boundary;
  }

  /** Converts, either way and in place, the whole primitives from position {@code at}. */
  static void convert(Datatype type, long at, MemorySegment piece, long bytes) {
    if (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN) {
      return;
    }
    long uniform = type.primitive().map(Datatype::size).orElse(0L);
    long start = 0;
    while (start < bytes && uniform != 1) {
      long width = uniform > 0 ? uniform : widthAt(type, at + start);
      for (long low = start, high = start + width - 1; low < high; low++, high--) {
        byte held = piece.get(JAVA_BYTE, low);
        piece.set(JAVA_BYTE, low, piece.get(JAVA_BYTE, high));
        piece.set(JAVA_BYTE, high, held);
      }
      start += width;
    }
  }

  private static long widthAt(Datatype type, long at) {
    long width = 1;
    while (type.primitivesIn(at + width) < 0) {
      width *= 2;
    }
    return width;
  }
}
