package jmpi.internal.messaging;

/** What ranks tell each other beside their messages, by {@link Peers#notify}. */
public final class Notices {
  /** A communicator has been revoked: its context. */
  public static final int REVOKE = 0;

  /** The sender's job is ending, so the end of its connection will be no failure. */
  public static final int FAREWELL = 1;

  /** The sender waits for this rank, and wants to be told when it closes. */
  public static final int WATCH = 2;

  /**
   * The sender will start no more messages: {@link #NO_CONTEXT}, or that of the barrier in which it
   * waits in a facade's Finalize.
   */
  public static final int CLOSED = 3;

  /** The sender has left that barrier. */
  public static final int GOES_ON = 4;

  static final long NO_CONTEXT = -1;

  private Notices() {}
}
