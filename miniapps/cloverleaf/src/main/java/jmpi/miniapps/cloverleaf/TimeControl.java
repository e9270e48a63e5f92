package jmpi.miniapps.cloverleaf;

/**
 * How long steps may be, and when the run ends.
 *
 * @param initialStep the length that the step before the first is taken to have had
 * @param maxStep the longest step
 * @param rise the most that a step may be longer than the one before, as a factor
 * @param endTime the run ends with the step that reaches this time
 * @param endStep the run ends after this many steps at the latest
 */
record TimeControl(double initialStep, double maxStep, double rise, double endTime, int endStep) {
  private static final double TIME_TOLERANCE = 1e-16;

  boolean isOver(int steps, double time) {
    return time + TIME_TOLERANCE > endTime || steps >= endStep;
  }

  TimeControl withExactSteps(int steps) {
    return new TimeControl(initialStep, maxStep, rise, Double.POSITIVE_INFINITY, steps);
  }

  @Override
  public String toString() {
    return "TimeControl[initialStep=%s, maxStep=%s, rise=%s, endTime=%s, endStep=%s]"
        .formatted(initialStep, maxStep, rise, endTime, endStep);
  }
}
