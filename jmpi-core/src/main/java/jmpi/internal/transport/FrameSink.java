package jmpi.internal.transport;

import java.lang.foreign.MemorySegment;

/**
 * Where a transport delivers, from within {@link Transport#poll} or {@link Parking#park}. The sink
 * may offer frames to any link meanwhile.
 */
public interface FrameSink {
  /** Takes one frame, whose payload is valid only during the call. */
  void frame(
      int peer,
      int kind,
      long context,
      long first,
      long second,
      MemorySegment payload,
      long at,
      int bytes);

  /** Whether a peer's next frame is likely to be wanted at once. */
  default boolean expects(int peer) {
    return false;
  }

  /** Says that no more frames will pass to or from a peer. */
  void lost(int peer, String cause);
}
