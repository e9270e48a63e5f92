package jmpi.internal.kernel;

/** A peer and a tag in one word. Either may be a wildcard, which makes the word a pattern. */
public final class Envelope {
  /** The wildcard for both peer and tag. */
  public static final int ANY = Integer.MIN_VALUE;

  /** A pattern's shape says which of its parts are wild: one bit for each. */
  static final int SHAPES = 4;

  static final int EXACT = 0;
  private static final int WILD_PEER = 1;
  private static final int WILD_TAG = 2;
  static final int ALL_WILD = WILD_PEER | WILD_TAG;

  private Envelope() {}

  public static long of(int peer, int tag) {
    return (long) peer << 32 | (tag & 0xffffffffL);
  }

  public static int peer(long envelope) {
    return (int) (envelope >> 32);
  }

  public static int tag(long envelope) {
    return (int) envelope;
  }

  public static boolean matches(long pattern, long envelope) {
    return pattern == widen(envelope, shape(pattern));
  }

  static int shape(long pattern) {
    return (peer(pattern) == ANY ? WILD_PEER : 0) | (tag(pattern) == ANY ? WILD_TAG : 0);
  }

  /** The one pattern of this shape that matches the envelope. */
  static long widen(long envelope, int shape) {
    return of(
        (shape & WILD_PEER) != 0 ? ANY : peer(envelope),
        (shape & WILD_TAG) != 0 ? ANY : tag(envelope));
  }
}
