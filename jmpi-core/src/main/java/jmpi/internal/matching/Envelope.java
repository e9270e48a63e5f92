package jmpi.internal.matching;

/** A source and a tag in one word. Either may be a wildcard, which makes the word a pattern. */
public final class Envelope {
  /** The wildcard for both source and tag. */
  public static final int ANY = Integer.MIN_VALUE;

  /** A pattern's shape says which of its parts are wild: one bit for each. */
  static final int SHAPES = 4;

  static final int EXACT = 0;
  private static final int WILD_SOURCE = 1;
  private static final int WILD_TAG = 2;
  static final int ALL_WILD = WILD_SOURCE | WILD_TAG;

  private Envelope() {}

  public static long of(int source, int tag) {
    return (long) source << 32 | (tag & 0xffffffffL);
  }

  public static int source(long envelope) {
    return (int) (envelope >> 32);
  }

  public static int tag(long envelope) {
    return (int) envelope;
  }

  public static boolean matches(long pattern, long envelope) {
    return pattern == widen(envelope, shape(pattern));
  }

  static int shape(long pattern) {
    return (source(pattern) == ANY ? WILD_SOURCE : 0) | (tag(pattern) == ANY ? WILD_TAG : 0);
  }

  /** The one pattern of this shape that matches the envelope. */
  static long widen(long envelope, int shape) {
    return of(
        (shape & WILD_SOURCE) != 0 ? ANY : source(envelope),
        (shape & WILD_TAG) != 0 ? ANY : tag(envelope));
  }
}
