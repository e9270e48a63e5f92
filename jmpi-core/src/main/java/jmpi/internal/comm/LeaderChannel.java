package jmpi.internal.comm;

/** The line between the leaders of two groups that are meeting. */
interface LeaderChannel {
  /**
   * Sends a letter, which is never empty, and waits for the other leader's.
   *
   * @return nothing if the other leader has given up
   */
  byte[] swap(byte[] letter);

  /** Ends the talk. Unless it is {@code finished}, the other leader may still be waiting. */
  void hangUp(boolean finished);
}
