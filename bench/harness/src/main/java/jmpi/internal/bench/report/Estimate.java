package jmpi.internal.bench.report;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * A figure with its uncertainty, which is not a number if a single run went into it. Sums of
 * independent estimates get their degrees of freedom by the Welch-Satterthwaite equation.
 *
 * @param variance of the figure itself: its standard error, squared
 * @param freedomTerm that equation's denominator: the sum of each part's squared variance over its
 *     degrees of freedom
 */
record Estimate(double value, double variance, double freedomTerm) {
  /** Student's 97.5% quantiles by degrees of freedom. Later ones are within 0.5% of the last. */
  private static final double[] QUANTILES =
      IntStream.rangeClosed(1, 240)
          .mapToDouble(
              freedom -> new TDistribution(null, freedom).inverseCumulativeProbability(0.975))
          .toArray();

  static Estimate ofMean(double mean, double sampleVariance, int count) {
    double variance = count > 1 ? sampleVariance / count : Double.NaN;
    return new Estimate(mean, variance, variance * variance / (count - 1));
  }

  static Estimate meanOf(List<Estimate> parts) {
    return parts.stream().reduce(Estimate::plus).orElseThrow().times(1.0 / parts.size());
  }

  Estimate plus(Estimate other) {
    return new Estimate(
        value + other.value, variance + other.variance, freedomTerm + other.freedomTerm);
  }

  Estimate times(double factor) {
    double square = factor * factor;
    return new Estimate(value * factor, variance * square, freedomTerm * square * square);
  }

  /** Another figure that is just as uncertain. */
  Estimate at(double other) {
    return new Estimate(other, variance, freedomTerm);
  }

  /** To first order, a logarithm's error is the relative error. */
  Estimate log() {
    return times(1 / value).at(Math.log(value));
  }

  /** Half the width of the 95% confidence interval. */
  double interval() {
    // Rounding the degrees of freedom down errs on the wide side.
    int freedom =
        Math.clamp((long) (variance * variance / freedomTerm + 1e-6), 1, QUANTILES.length);
    return QUANTILES[freedom - 1] * Math.sqrt(variance);
  }

  /** Whether the confidence interval is known, and includes zero. */
  boolean mayBeZero() {
    return Math.abs(value) <= interval();
  }
}
