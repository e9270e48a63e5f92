package jmpi.internal.messaging;

/** What ranks tell each other beside their messages, by {@link Peers#notify}. */
public final class Notices {
  /** A communicator has been revoked: its context. */
  public static final int REVOKE = 0;

  /** The sender's job is ending, so the end of its connection will be no failure. */
  public static final int FAREWELL = 1;

  private Notices() {}
}
