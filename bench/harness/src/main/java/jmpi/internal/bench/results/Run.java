package jmpi.internal.bench.results;

/**
 * One row of a results file.
 *
 * @param seconds how long the run took; not a number if it failed
 * @param value the figure that reports summarise: the seconds again, or what a probe measured
 * @param mpiPercent the share of the ranks' time that MPI calls took; not a number unless measured
 */
public record Run(
    Point point,
    int repetition,
    double seconds,
    double value,
    Unit unit,
    Details details,
    double mpiPercent) {

  /** A run that was not profiled. */
  public Run(
      Point point, int repetition, double seconds, double value, Unit unit, Details details) {
    this(point, repetition, seconds, value, unit, details, Double.NaN);
  }

  /**
   * What a report needs to qualify a run. Each text may be empty.
   *
   * @param size the problem's size, or how much a probe moved
   * @param hosts the names of the hosts that took part
   * @param result the figures that were checked, or why the run failed
   */
  public record Details(
      String size, boolean oversubscribed, String hosts, String result, Platform platform) {}

  /** Where a run took place. Each text may be empty. */
  public record Platform(String hardware, String jvm, String version) {}

  /** A run whose figure is its time. */
  public static Run timed(Point point, int repetition, double seconds, Details details) {
    return new Run(point, repetition, seconds, seconds, Unit.SECONDS, details);
  }

  /** This run with its share of time in MPI. */
  public Run withMpiPercent(double percent) {
    return new Run(point, repetition, seconds, value, unit, details, percent);
  }

  /** Whether the run gave no figure that can be trusted. */
  public boolean failed() {
    return Double.isNaN(value);
  }
}
