package mpi;

/**
 * A datatype's bounds in array elements. mpiJava sets each by a marker of its own, {@code MPI.LB}
 * or {@code MPI.UB}, and a marked bound outranks all unmarked ones.
 */
record Bounds(int lower, int upper, boolean lowerMarked, boolean upperMarked) {
  static final Bounds NONE = new Bounds(Integer.MAX_VALUE, Integer.MIN_VALUE, false, false);

  static Bounds of(int length) {
    return new Bounds(0, length, false, false);
  }

  boolean isNone() {
    return lower == NONE.lower && upper == NONE.upper;
  }

  int extent() {
    return isNone() ? 0 : upper - lower;
  }

  /** The bounds of {@code count} copies, {@code stride} apart, from an offset. */
  Bounds repeated(int count, int stride, int offset) {
    if (count == 0 || isNone()) {
      return NONE;
    }
    int last = (count - 1) * stride;
    return new Bounds(
        offset + lower + Math.min(0, last),
        offset + upper + Math.max(0, last),
        lowerMarked,
        upperMarked);
  }

  Bounds join(Bounds other) {
    int markedLower = lowerMarked ? lower : other.lower;
    int markedUpper = upperMarked ? upper : other.upper;
    return new Bounds(
        lowerMarked == other.lowerMarked ? Math.min(lower, other.lower) : markedLower,
        upperMarked == other.upperMarked ? Math.max(upper, other.upper) : markedUpper,
        lowerMarked || other.lowerMarked,
        upperMarked || other.upperMarked);
  }
}
