package jmpi.internal.bench.results;

import java.util.Map;

/**
 * One row of a results file.
 *
 * @param seconds how long the run took; not a number if it failed
 * @param value the figure that reports summarise: the seconds again, or what a probe measured
 */
public record Run(
    Point point,
    int repetition,
    double seconds,
    double value,
    Unit unit,
    Experiment experiment,
    Details details) {

  /**
   * What else came of a run. Each text may be empty.
   *
   * @param result the figures that were checked, or why the run failed
   * @param output the file of what it printed, from the results file's folder
   */
  public record Details(
      boolean oversubscribed, String result, String output, Map<Measure, Double> measures) {}

  /** A run whose figure is its time. */
  public static Run timed(
      Point point, int repetition, double seconds, Experiment experiment, Details details) {
    return new Run(point, repetition, seconds, seconds, Unit.SECONDS, experiment, details);
  }

  /** A fact of the experiment, or the empty string. */
  public String fact(Fact fact) {
    return experiment.get(fact);
  }

  /** A further figure; not a number unless it was measured. */
  public double measure(Measure measure) {
    return details.measures.getOrDefault(measure, Double.NaN);
  }

  /** Whether the run gave no figure that can be trusted. */
  public boolean failed() {
    return Double.isNaN(value);
  }
}
