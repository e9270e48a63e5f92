package jmpi.internal.messaging;

import java.lang.foreign.MemorySegment;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;

/** Packed copies on the heap, for data that the engine may not touch where it lies. */
public final class Staging {
  private static final long MOST_BYTES = (Integer.MAX_VALUE - 8L) * Long.BYTES;

  private Staging() {}

  /** Zeroed room for the elements of a view. */
  public static View roomFor(View view) {
    if (view.byteSize() > MOST_BYTES) {
      throw new MpiException(Kind.BUFFER, "cannot keep a copy of " + view + ": it is over 16 GiB");
    }
    long[] words = new long[(int) Math.ceilDiv(view.byteSize(), Long.BYTES)];
    return View.ofPacked(MemorySegment.ofArray(words), 0, view.type(), view.count());
  }

  public static View copyOf(View view) {
    View copy = roomFor(view);
    view.copyTo(0, copy, 0, view.byteSize());
    return copy;
  }

  /** The view itself, or a copy if only one thread may read it. */
  public static View readable(View view) {
    return view.isConfined() ? copyOf(view) : view;
  }
}
