package jmpi.internal.kernel;

/**
 * Where a transport delivers one peer's frames, from within {@link Transport#poll} or {@link
 * Parking#park}. The sink may offer frames to any link meanwhile.
 */
public interface FrameSink {
  /**
   * Takes one frame, whose payload is valid only during the call.
   *
   * @return whether the next frame is likely to be wanted at once. If not, a transport may leave it
   *     where it is, where it costs nothing until its receive is posted.
   */
  boolean frame(
      int kind, long context, long first, long second, Memory payload, long at, int bytes);

  /** Says that no more frames will pass to or from the peer. */
  void lost(String cause);
}
