package jmpi.internal.reduction;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;

/**
 * The commonest reduction. With elements this wide, one scalar pass over any memory takes about
 * half the time of a vector loop with three copies around it.
 */
final class DoubleSum extends ArrayReducer<double[]> {
  DoubleSum() {
    super(new DoubleKernel(Predefined.SUM), Primitive.DOUBLE, true);
  }

  @Override
  public void combineIncoming(
      MemorySegment incoming,
      long at,
      boolean incomingIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      long bytes) {
    if (!other.isPlain() || !into.isPlain()) {
      super.combineIncoming(incoming, at, incomingIsLeft, other, otherAt, into, intoAt, bytes);
    } else if (bytes == Double.BYTES) {
      addOne(
          incoming,
          at,
          other.memory(),
          other.offset() + otherAt,
          into.memory(),
          into.offset() + intoAt);
    } else if (!combineInArrays(
        incoming, at, incomingIsLeft, other, otherAt, into, intoAt, bytes)) {
      add(
          incoming,
          at,
          other.memory(),
          other.offset() + otherAt,
          into.memory(),
          into.offset() + intoAt,
          bytes / Double.BYTES);
    }
  }

  private static void add(
      MemorySegment left,
      long leftAt,
      MemorySegment right,
      long rightAt,
      MemorySegment into,
      long intoAt,
      long count) {
    for (long i = 0; i < count; i++) {
      long step = i * Double.BYTES;
      addOne(left, leftAt + step, right, rightAt + step, into, intoAt + step);
    }
  }

  private static void addOne(
      MemorySegment left,
      long leftAt,
      MemorySegment right,
      long rightAt,
      MemorySegment into,
      long intoAt) {
    double sum =
        left.get(JAVA_DOUBLE_UNALIGNED, leftAt) + right.get(JAVA_DOUBLE_UNALIGNED, rightAt);
    into.set(JAVA_DOUBLE_UNALIGNED, intoAt, sum);
  }
}
