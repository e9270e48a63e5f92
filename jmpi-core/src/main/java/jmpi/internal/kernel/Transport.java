package jmpi.internal.kernel;

/**
 * Moves frames between this rank and some of its peers. Only the thread that owns the rank's engine
 * calls a transport or its links, and that thread changes over time.
 */
public interface Transport extends AutoCloseable {
  /** What a peer must know to reach this rank. */
  byte[] address();

  /** The way to a peer. Called once for each peer, before it sends; it need not connect yet. */
  Link link(int peer, byte[] address, FrameSink sink);

  /** Delivers some frames that have arrived, without waiting. Returns whether anything happened. */
  boolean poll();

  /** Whether even a poll that finds nothing makes a system call. */
  default boolean pollsBySystemCall() {
    return false;
  }

  /** Uses the first moment of a wait, on a core that has nothing else to do, to get ready. */
  default void beforeSpin() {}

  /** Asks peers to wake this rank's {@link Parking} when they have something for it. */
  default void beforePark() {}

  /** Undoes {@link #beforePark}. */
  default void afterPark() {}

  /**
   * Delivers the whole frames that a peer sent before it ended, and gives back what its link held.
   * Never called within a poll. A peer that it does not know is ignored.
   */
  void drop(int peer);

  /** Whether all its peers have been dropped and it can take no more, so that it may be closed. */
  default boolean isSpent() {
    return false;
  }

  @Override
  void close();
}
