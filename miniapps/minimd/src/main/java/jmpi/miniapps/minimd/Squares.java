package jmpi.miniapps.minimd;

/**
 * Compares squared distances without a branch. Whether a listed pair is within the cutoff is too
 * random for the processor to predict, and a wrong guess costs as much as the pair's force. Doubles
 * that are not negative are in the same order as their bits.
 */
final class Squares {
  private Squares() {}

  /** The limit that stands for a distance. */
  static long limit(double distance) {
    return Double.doubleToRawLongBits(distance * distance);
  }

  /** 1 if a square is below the limit, or else 0. */
  static int below(double square, long limit) {
    return (int) ((Double.doubleToRawLongBits(square) - limit) >>> 63);
  }
}
