package jmpi.internal.reduction;

import java.lang.foreign.MemorySegment;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Memory;
import jmpi.internal.schedule.Reduction;

/**
 * An operator made ready for one datatype. Positions and lengths are packed bytes, and whole
 * elements. A reducer has working memory of its own, so only one thread at a time may use it.
 */
public abstract class Reducer {
  private final Reduction traits;

  Reducer(Reduction traits) {
    this.traits = traits;
  }

  public final Reduction traits() {
    return traits;
  }

  /** Sets {@code into}, which may be either operand, to {@code left op right}. */
  public abstract void combine(
      View left, long leftAt, View right, long rightAt, View into, long intoAt, long bytes);

  /**
   * As {@link #combineIncoming}, for a message of up to eight bytes at the start of some memory.
   */
  public void combineWord(
      Memory word,
      boolean wordIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      int bytes) {
    combineIncoming(word.segment(), 0, wordIsLeft, other, otherAt, into, intoAt, bytes);
  }

  /** Combines a piece of a message with {@code other}, which {@code into} may be. */
  public void combineIncoming(
      MemorySegment incoming,
      long at,
      boolean incomingIsLeft,
      View other,
      long otherAt,
      View into,
      long intoAt,
      long bytes) {
    View piece = View.ofPacked(incoming, at, Primitive.BYTE, bytes);
    if (incomingIsLeft) {
      combine(piece, 0, other, otherAt, into, intoAt, bytes);
    } else {
      combine(other, otherAt, piece, 0, into, intoAt, bytes);
    }
  }
}
