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
    try {
      long[] words = new long[(int) Math.ceilDiv(view.byteSize(), Long.BYTES)];
      return View.ofPacked(MemorySegment.ofArray(words), 0, view.type(), view.count());
    } catch (OutOfMemoryError e) {
      String fix = view.isConfined() ? "; memory of Arena.ofShared() needs none" : "";
      throw new MpiException(Kind.BUFFER, "the heap has no room for a copy of " + view + fix, e);
    }
  }

  public static View copyOf(View view) {
    View copy = roomFor(view);
    view.copyTo(0, copy, 0, view.byteSize());
    return copy;
  }

  /**
   * For a blocking call: a view of the same memory that any thread may touch, if the JVM allows
   * that without a warning. The arena cannot be closed meanwhile, since its thread is in the call.
   */
  public static View whileBlocked(View view) {
    boolean frees =
        view.isConfined()
            && view.contiguous
            && view.memory().scope().isAlive()
            && view.memory().isAccessibleBy(Thread.currentThread())
            && Staging.class.getModule().isNativeAccessEnabled();
    return frees ? view.unconfined() : view;
  }

  /** The view itself, or a copy if only one thread may read it. */
  public static View readable(View view) {
    return view.isConfined() ? copyOf(view) : view;
  }
}
