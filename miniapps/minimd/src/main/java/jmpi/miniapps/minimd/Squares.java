package jmpi.miniapps.minimd;

/**
 * Compares squared distances without a branch. Whether a listed pair is within the cutoff is too
 * random for the processor to predict, and a wrong guess costs as much as the pair's force. Doubles
 * that are not negative are in the same order as their bits.
 */
final class Squares {
  private static final long ONE = Double.doubleToRawLongBits(1);

  private Squares() {}

  /** The limit that stands for a distance. */
  static long limit(double distance) {
    return Double.doubleToRawLongBits(distance * distance);
  }

  /** 1 if a square is below the limit, or else 0. */
  static int below(double square, long limit) {
    return (int) ((Double.doubleToRawLongBits(square) - limit) >>> 63);
  }

  /** 1 / square if that is below the limit, or else 0. */
  static double inverseBelow(double square, long limit) {
    long allOnesIfBelow = (Double.doubleToRawLongBits(square) - limit) >> 63;
    return Double.longBitsToDouble(ONE & allOnesIfBelow) / square;
  }
}
