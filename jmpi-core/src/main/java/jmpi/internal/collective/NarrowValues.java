package jmpi.internal.collective;

import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.ValueCollectives;
import jmpi.internal.reduction.Predefined;
import jmpi.internal.reduction.UserOperator;

/**
 * Narrows what was combined as an {@code int}. A result that does not fit is an error and does not
 * wrap around, since the caller may be assigning it to an {@code int}.
 */
public final class NarrowValues {
  private NarrowValues() {}

  public static byte toByte(ValueCollectives ranks, int result) {
    return (byte) within(ranks, result, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }

  public static short toShort(ValueCollectives ranks, int result) {
    return (short) within(ranks, result, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  public static char toChar(ValueCollectives ranks, int result) {
    return (char) within(ranks, result, Character.MIN_VALUE, Character.MAX_VALUE);
  }

  /** Rank 0 gets the identity of the narrow type. */
  public static int exclusiveScan(
      ValueCollectives ranks, int value, Op op, int least, int greatest) {
    int result = ranks.exclusiveScan(value, UserOperator.promoted(op));
    return ((CollectiveCalls) ranks).scope.rank() == 0 && op instanceof Predefined known
        ? (int) known.identity(least, greatest)
        : within(ranks, result, least, greatest);
  }

  private static int within(ValueCollectives ranks, int result, int least, int greatest) {
    if (result < least || result > greatest) {
      throw ((CollectiveCalls) ranks)
          .scope.error(
              Kind.TYPE,
              "the result %d does not fit the argument's type, which holds %d to %d; pass an int"
                  .formatted(result, least, greatest));
    }
    return result;
  }
}
