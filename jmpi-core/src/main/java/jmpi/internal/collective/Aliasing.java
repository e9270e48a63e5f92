package jmpi.internal.collective;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;

/** Finds inputs that a collective might overwrite before it has read them. */
final class Aliasing {
  private Aliasing() {}

  /** May say yes for views with gaps that only interleave. */
  @SuppressWarnings("ReferenceEquality") // Of arrays.
  static boolean mayOverlap(View in, View out) {
    if (in.array() != null && out.array() != null && in.array() != out.array()) {
      return false;
    }
    MemorySegment first = in.memory();
    MemorySegment second = out.memory();
    if (in.isPlain() && out.isPlain()) {
      return overlap(first, in.offset(), in.byteSize(), second, out.offset(), out.byteSize());
    }
    // No segment covers joined blocks or a boolean[], so nothing tells two of the latter apart.
    return in == out
        || (in.type() == Primitive.BOOLEAN && out.type() == Primitive.BOOLEAN)
        || overlap(first, 0, first.byteSize(), second, 0, second.byteSize());
  }

  private static boolean overlap(
      MemorySegment first,
      long firstAt,
      long firstBytes,
      MemorySegment second,
      long secondAt,
      long secondBytes) {
    long firstStart = first.address() + firstAt;
    long secondStart = second.address() + secondAt;
    if (firstStart >= secondStart + secondBytes || secondStart >= firstStart + firstBytes) {
      return false;
    }
    // The address of heap memory is an offset in its array.
    return first.address() == second.address()
        ? first.equals(second)
        : first.isNative() == second.isNative() && first.heapBase().equals(second.heapBase());
  }
}
