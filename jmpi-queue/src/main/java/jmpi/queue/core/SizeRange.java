package jmpi.queue.core;

/**
 * The numbers of ranks that a job may have.
 *
 * @param factor the sizes are the preferred one multiplied or divided by powers of this; 1 allows
 *     every size
 */
public record SizeRange(int min, int preferred, int max, int factor) {
  /** The most ranks that jmpirun starts. */
  public static final int MOST = 100_000;

  public SizeRange {
    if (min < 1 || factor < 1) {
      throw new IllegalArgumentException("sizes and the factor must be at least 1");
    }
    if (min > max) {
      throw new IllegalArgumentException("the minimum, " + min + ", is above the maximum, " + max);
    }
    if (preferred < min || preferred > max) {
      throw new IllegalArgumentException(
          "the preferred size, " + preferred + ", is not within " + min + " to " + max);
    }
  }

  public static SizeRange fixed(int size) {
    return new SizeRange(size, size, size, 1);
  }

  /** The largest size at which the job can start on so many slots, or 0 if there is none. */
  public int startOn(int slots) {
    int size = factor == 1 ? Math.min(preferred, slots) : preferred;
    while (size > slots && size % factor == 0) {
      size /= factor;
    }
    return size <= slots && size >= min ? size : 0;
  }

  /** The fewest slots on which the job can start. */
  public int least() {
    int size = factor == 1 ? min : preferred;
    while (factor > 1 && size % factor == 0 && size / factor >= min) {
      size /= factor;
    }
    return size;
  }

  /** The largest size to which the job can grow. */
  public int most() {
    int size = factor == 1 ? max : preferred;
    while (above(size) <= max) {
      size *= factor;
    }
    return size;
  }

  /** The next size above this one, which may be beyond the maximum. */
  long above(int size) {
    return factor == 1 ? size + 1L : (long) size * factor;
  }

  /** The next size below this one on the way to the preferred size. */
  int below(int size) {
    return Math.max(preferred, factor == 1 ? size - 1 : size / factor);
  }

  /** As in "4", "1-16" or "2+". */
  @Override
  public String toString() {
    return min + (min == max ? "" : max == MOST ? "+" : "-" + max);
  }
}
