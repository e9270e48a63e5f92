package jmpi.internal.schedule.simulation;

import java.util.BitSet;
import jmpi.internal.schedule.Span;

/**
 * Where a run of bytes came from: a place in some ranks' buffers as they were at the start.
 *
 * @param origin that place, the same on each of the ranks
 * @param ranks those whose bytes were combined; a single one if they were only moved
 * @param inRankOrder whether lower ranks always stood on the operator's left
 * @param bracketing a hash of the whole expression: equal ones mean equal floating-point results
 */
public record Content(Span origin, BitSet ranks, boolean inRankOrder, long bracketing) {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** What a rank has in a span before anything happens. */
  public static Content initial(int rank, Span span) {
    BitSet alone = new BitSet();
    alone.set(rank);
    return new Content(span, alone, true, rank);
  }

  long bytes() {
    return origin.bytes();
  }

  Content slice(long from, long bytes) {
    return bytes == bytes()
        ? this
        : new Content(origin.slice(from, bytes), ranks, inRankOrder, bracketing);
  }

  /** This as the operator's left operand. */
  Content combine(Content right) {
    if (origin.buffer() == Span.SCRATCH
        || !origin.equals(right.origin)
        || ranks.intersects(right.ranks)) {
      throw new IllegalStateException("cannot combine " + this + " with " + right);
    }
    BitSet both = (BitSet) ranks.clone();
    both.or(right.ranks);
    boolean ordered =
        inRankOrder && right.inRankOrder && ranks.length() <= right.ranks.nextSetBit(0);
    long hash = Long.rotateLeft((bracketing + 1) * GOLDEN_RATIO, 29) + right.bracketing;
    return new Content(origin, both, ordered, hash * GOLDEN_RATIO);
  }
}
