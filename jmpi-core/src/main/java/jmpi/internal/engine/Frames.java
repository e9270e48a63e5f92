package jmpi.internal.engine;

/** The kinds of frame, and what the two words of each mean. */
final class Frames {
  /** A message that did not wait to be asked for: envelope, length, and the first payload. */
  static final int EAGER = 1;

  /** More payload of the latest eager message. */
  static final int EAGER_REST = 2;

  /** A message that waits at its sender: envelope, and length with the sender's handle. */
  static final int ANNOUNCE = 3;

  /** Its receive has started: handle, and the bytes wanted. */
  static final int CLEAR = 4;

  /** Payload of the oldest cleared message that is not yet whole. */
  static final int DATA = 5;

  /** Eager messages have been received: the credit that they had cost. */
  static final int CREDIT = 6;

  /** The sender cancels an announced message: handle. */
  static final int WITHDRAW = 7;

  /** It was cancelled in time: handle. */
  static final int WITHDRAWN = 8;

  /** A communicator has been revoked: its context. */
  static final int REVOKE = 9;

  /** The sender's job is ending, so the end of its connection will be no failure. */
  static final int FAREWELL = 10;

  /**
   * A whole eager message of up to eight bytes: envelope, and the bytes themselves. Its length is
   * added to this kind. With no payload, it takes half the room in a ring.
   */
  static final int WORD = 32;

  private static final int LENGTH_BITS = 40;
  static final long MAX_MESSAGE_BYTES = (1L << LENGTH_BITS) - 1;
  static final int MAX_HANDLES = 1 << (Long.SIZE - LENGTH_BITS);

  private Frames() {}

  static boolean hasEnvelope(int kind) {
    return kind == EAGER || kind == ANNOUNCE || kind >= WORD;
  }

  /** The length of the message that a frame with an envelope starts. */
  static long messageBytes(int kind, long second) {
    return kind >= WORD ? wordBytes(kind) : length(second);
  }

  static int wordBytes(int kind) {
    return kind - WORD;
  }

  static long announcement(long bytes, int handle) {
    return (long) handle << LENGTH_BITS | bytes;
  }

  static long length(long announcement) {
    return announcement & MAX_MESSAGE_BYTES;
  }

  static int handle(long announcement) {
    return (int) (announcement >>> LENGTH_BITS);
  }
}
