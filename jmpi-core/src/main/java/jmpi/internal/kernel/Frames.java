package jmpi.internal.kernel;

/**
 * The kinds of frame, and what the two words of each mean. A message's first word is its header: a
 * tag, which receives match, and a signature, which the matched receive checks. Its source is the
 * link that it came by.
 */
public final class Frames {
  /** A message that did not wait to be asked for: header, length, and the first payload. */
  static final int EAGER = 1;

  /** More payload of the latest eager message. */
  static final int EAGER_REST = 2;

  /** A rendezvous, whose message waits at its sender: header, and length with a handle. */
  static final int REQUEST_TO_SEND = 3;

  /** Its receive has started: handle, and the bytes wanted. */
  static final int CLEAR_TO_SEND = 4;

  /** Payload of the oldest cleared message that is not yet whole. */
  static final int DATA = 5;

  /** Eager messages have been received: the credit that they had cost. */
  static final int CREDIT = 6;

  /** The receiver has more peers to share its memory among: this sender's new allowance. */
  static final int ALLOWANCE = 7;

  /** The sender cancels a rendezvous: handle. */
  static final int CANCEL = 8;

  /** It was cancelled in time: handle. */
  static final int CANCELLED = 9;

  /** For the {@link Peers.Handler}: a subject and a value. */
  static final int NOTICE = 10;

  /**
   * A whole eager message of up to eight bytes: header, and the bytes themselves. Its length is
   * added to this kind. With no payload, it takes half the room in a ring.
   */
  static final int WORD = 32;

  static final long TAG_MASK = 0xffffffffL;

  private static final int LENGTH_BITS = 40;
  public static final long MAX_MESSAGE_BYTES = (1L << LENGTH_BITS) - 1;
  static final int MAX_HANDLES = 1 << (Long.SIZE - LENGTH_BITS);

  private Frames() {}

  /** The length of the message that a frame starts, or -1 if it starts none. */
  public static long messageBytes(int kind, long second) {
    if (kind >= WORD) {
      return (long) kind - WORD;
    }
    return kind == EAGER || kind == REQUEST_TO_SEND ? second & MAX_MESSAGE_BYTES : -1;
  }

  static long lengthAndHandle(long bytes, int handle) {
    return (long) handle << LENGTH_BITS | bytes;
  }

  static int handle(long lengthAndHandle) {
    return (int) (lengthAndHandle >>> LENGTH_BITS);
  }
}
