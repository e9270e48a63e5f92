package jmpi.internal.state;

import jmpi.Distribution;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/**
 * The one implementation of {@link Distribution}.
 *
 * @param length the indices in the whole array, without halos
 * @param blockLength that of cyclic blocks, or 0 for one block a rank
 * @param shared whether the dimension may be cut at all
 * @param before the halo's width below each block
 * @param after its width above
 */
public record Cut(long length, int blockLength, boolean shared, int before, int after)
    implements Distribution {
  private static final long LONGEST = 1L << 48;
  private static final int WIDEST_HALO = 1 << 20;

  public static Cut block(long length) {
    return new Cut(within("a dimension's length", length, 1, LONGEST), 0, true, 0, 0);
  }

  public static Cut cyclic(long length, int blockLength) {
    within("a block's length", blockLength, 1, Integer.MAX_VALUE);
    return new Cut(block(length).length, blockLength, true, 0, 0);
  }

  public static Cut whole(int length) {
    return new Cut(block(length).length, 0, false, 0, 0);
  }

  @Override
  public Cut withHalo(int width) {
    return withHalo(width, width);
  }

  @Override
  public Cut withHalo(int before, int after) {
    within("a halo's width", before, 0, WIDEST_HALO);
    within("a halo's width", after, 0, WIDEST_HALO);
    return new Cut(length, blockLength, shared, before, after);
  }

  /** The indices that hold state: the array's, and the halos beyond its ends. */
  long extent() {
    return before + length + after;
  }

  /** Like "[1+100+1]": all that a checkpoint depends on. */
  String shape() {
    return before + after == 0
        ? "[" + length + "]"
        : "[" + before + "+" + length + "+" + after + "]";
  }

  private static long within(String what, long value, long least, long most) {
    if (value < least || value > most) {
      throw new MpiException(
          Kind.ARGUMENT, what + " must be from " + least + " to " + most + ", not " + value);
    }
    return value;
  }

  /** Every malleable job comes here, and a record's own method is slow to link. */
  @Override
  public String toString() {
    return "Cut[length=%s, blockLength=%s, shared=%s, before=%s, after=%s]"
        .formatted(length, blockLength, shared, before, after);
  }
}
