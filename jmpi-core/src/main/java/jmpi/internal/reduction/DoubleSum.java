package jmpi.internal.reduction;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;

/**
 * The commonest reduction. Where the vector loop would need three copies around it, elements this
 * wide are added sooner by a scalar loop that needs one copy or none.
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
    boolean plain = other.isPlain() && into.isPlain();
    long otherByte = other.offset() + otherAt;
    long intoByte = into.offset() + intoAt;
    if (bytes == Double.BYTES
        && other.array() instanceof double[] others
        && into.array() instanceof double[] results
        && (otherByte | intoByte) % Double.BYTES == 0) {
      results[(int) (intoByte / Double.BYTES)] =
          incoming.get(JAVA_DOUBLE_UNALIGNED, at) + others[(int) (otherByte / Double.BYTES)];
    } else if (plain && bytes == Double.BYTES) {
      addOne(incoming, at, other.memory(), otherByte, into.memory(), intoByte);
    } else if (plain
        && incoming.isNative()
        && other.memory().isNative()
        && into.memory().isNative()) {
      addNative(
          incoming, at, other.memory(), otherByte, into.memory(), intoByte, bytes / Double.BYTES);
    } else {
      super.combineIncoming(incoming, at, incomingIsLeft, other, otherAt, into, intoAt, bytes);
    }
  }

  @Override
  boolean combineAtOffsets(
      double[] arrived,
      double[] others,
      int otherIndex,
      double[] results,
      int resultIndex,
      int count) {
    for (int i = 0; i < count; i++) {
      results[resultIndex + i] = arrived[i] + others[otherIndex + i];
    }
    return true;
  }

  private static void addNative(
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
