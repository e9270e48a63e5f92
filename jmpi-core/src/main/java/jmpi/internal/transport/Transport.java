package jmpi.internal.transport;

/**
 * Moves frames between this rank and some of its peers. Only the thread that owns the rank's engine
 * calls a transport or its links, and that thread changes over time.
 */
public interface Transport extends AutoCloseable {
  /** What a peer must know to reach this rank. */
  byte[] card();

  /** The way to a peer. Called for each peer before the first poll; it need not connect yet. */
  Link link(int peer, byte[] card);

  /** Delivers some frames that have arrived, without waiting. Returns whether anything happened. */
  boolean poll();

  /** Whether even a poll that finds nothing enters the kernel. */
  default boolean pollsBySystemCall() {
    return false;
  }

  /** Asks peers to wake this rank's {@link Parking} when they have something for it. */
  default void beforePark() {}

  /** Undoes {@link #beforePark}. */
  default void afterPark() {}

  /**
   * Whether every flushed frame would still arrive if this process ended now. Asked again and
   * again, between polls, of a rank that is about to exit.
   */
  default boolean isDrained() {
    return true;
  }

  @Override
  void close();
}
