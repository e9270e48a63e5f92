package jmpi.internal.reduction;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;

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
    if (incoming.isNative() && other.isNative() && into.isNative()) {
      addNative(
          incoming,
          at,
          other.memory(),
          other.offset + otherAt,
          into.memory(),
          into.offset + intoAt,
          bytes / Double.BYTES);
    } else {
      super.combineIncoming(incoming, at, incomingIsLeft, other, otherAt, into, intoAt, bytes);
    }
  }

  @Override
  public void combineWord(
      Memory word,
      boolean wordIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      int bytes) {
    if (bytes != Double.BYTES || !other.contiguous || !into.contiguous) {
      super.combineWord(word, wordIsLeft, other, otherAt, into, intoAt, bytes);
      return;
    }
    double incoming = Double.longBitsToDouble(word.getWord(0, bytes));
    double own = Double.longBitsToDouble(other.memory.getWord(other.offset + otherAt, bytes));
    into.memory.putWord(into.offset + intoAt, Double.doubleToRawLongBits(incoming + own), bytes);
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
      double sum =
          left.get(JAVA_DOUBLE_UNALIGNED, leftAt + step)
              + right.get(JAVA_DOUBLE_UNALIGNED, rightAt + step);
      into.set(JAVA_DOUBLE_UNALIGNED, intoAt + step, sum);
    }
  }
}
