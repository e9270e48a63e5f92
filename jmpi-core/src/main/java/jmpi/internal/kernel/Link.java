package jmpi.internal.kernel;

/** The way to one peer. Frames arrive whole and in order. No method waits or delivers a frame. */
public interface Link {
  /** What {@link #offer} returns when it has no room for the frame now. */
  long FULL = -1;

  /** A frame that cannot take all the offered payload takes a multiple of this, and never none. */
  int PAYLOAD_GRAIN = 64;

  /**
   * Sends one frame, with as much of the payload as suits the transport. The payload may be read
   * until {@link #flush} returns true.
   *
   * @param kind from 0 to 127; like {@code context}, {@code first} and {@code second} it arrives
   *     unchanged and means nothing to the transport
   * @return the payload bytes taken, or {@link #FULL}
   */
  long offer(int kind, long context, long first, long second, Payload payload, long at, long bytes);

  /** Sends a frame with no payload, and returns whether there was room for it. */
  default boolean offerHeader(int kind, long context, long first, long second) {
    return offer(kind, context, first, second, Payload.EMPTY, 0, 0) != FULL;
  }

  /** A payload of up to this many bytes is taken whole and has then left; negative if none is. */
  default int immediateBytes() {
    return -1;
  }

  /** Pushes accepted frames on. Returns whether all of them have left this rank's hands. */
  default boolean flush() {
    return true;
  }

  /** Like {@link #flush}, but the link may hold frames back to batch a burst of small ones. */
  default boolean flushLazily() {
    return flush();
  }

  /**
   * Whether every flushed frame would still arrive if this process ended now. Asked again and
   * again, between polls, of a rank that is about to exit.
   */
  default boolean isDrained() {
    return true;
  }
}
