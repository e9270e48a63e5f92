package jmpi.internal.reduction;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.ValueIndex;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.schedule.Reduction;

/** Picks, of two pairs, the one with the better value, and of equal values the lower index. */
final class LocationReducer extends Reducer {
  private static final int CHUNK_PAIRS = 128;

  private final ValueIndex pair;
  private final boolean wantsLeast;
  private final long pairBytes;
  private final MemorySegment lefts;
  private final MemorySegment rights;

  LocationReducer(ValueIndex pair, boolean wantsLeast) {
    super(new Reduction(pair.value().size() + pair.index().size(), true, false));
    this.pair = pair;
    this.wantsLeast = wantsLeast;
    pairBytes = traits().grain();
    lefts = MemorySegment.ofArray(new byte[CHUNK_PAIRS * (int) pairBytes]);
    rights = MemorySegment.ofArray(new byte[CHUNK_PAIRS * (int) pairBytes]);
  }

  @Override
  public void combine(
      View left, long leftAt, View right, long rightAt, View into, long intoAt, long bytes) {
    for (long done = 0; done < bytes; done += lefts.byteSize()) {
      long chunk = Math.min(lefts.byteSize(), bytes - done);
      left.read(leftAt + done, lefts, 0, chunk);
      right.read(rightAt + done, rights, 0, chunk);
      for (long at = 0; at < chunk; at += pairBytes) {
        if (leftWins(at)) {
          Memory.copy(lefts, at, rights, at, pairBytes);
        }
      }
      into.write(intoAt + done, rights, 0, chunk);
    }
  }

  private boolean leftWins(long at) {
    int byValue = compare(pair.value(), at, wantsLeast);
    return byValue < 0
        || (byValue == 0 && compare(pair.index(), at + pair.value().size(), true) <= 0);
  }

  /** Negative if the left is the better. As with the plain minimum and maximum, a NaN is best. */
  private int compare(Primitive type, long at, boolean lowerIsBetter) {
    int order;
    if (type == Primitive.FLOAT || type == Primitive.DOUBLE) {
      double left = floating(type, lefts, at);
      double right = floating(type, rights, at);
      if (Double.isNaN(left) || Double.isNaN(right)) {
        return Boolean.compare(Double.isNaN(right), Double.isNaN(left));
      }
      order = left == right ? 0 : Double.compare(left, right);
    } else {
      order = Long.compare(integer(type, lefts, at), integer(type, rights, at));
    }
    return lowerIsBetter ? order : -order;
  }

  private static double floating(Primitive type, MemorySegment pairs, long at) {
    return type == Primitive.FLOAT
        ? pairs.get(JAVA_FLOAT_UNALIGNED, at)
        : pairs.get(JAVA_DOUBLE_UNALIGNED, at);
  }

  private static long integer(Primitive type, MemorySegment pairs, long at) {
    return switch (type) {
      case LONG -> pairs.get(JAVA_LONG_UNALIGNED, at);
      case INT -> pairs.get(JAVA_INT_UNALIGNED, at);
      case SHORT -> pairs.get(JAVA_SHORT_UNALIGNED, at);
      case CHAR -> pairs.get(JAVA_CHAR_UNALIGNED, at);
      default -> pairs.get(JAVA_BYTE, at);
    };
  }
}
