package jmpi.internal.bench.report;

import jmpi.internal.bench.results.Point;

/**
 * A point beside the base of its series: the point with the fewest ranks that has a time.
 *
 * @param isSound whether the series is what its mode says, and so has a speedup
 */
record Scaling(Summary summary, Summary base, boolean isSound) {
  Point point() {
    return summary.point();
  }

  boolean strong() {
    return point().mode().equals(Point.STRONG);
  }

  /** How many times the base's ranks this point has. */
  double growth() {
    return (double) point().ranks() / base.point().ranks();
  }

  double speedup() {
    if (!point().scales() || !isSound) {
      return Double.NaN;
    }
    double ratio = base.mean() / summary.mean();
    return summary.unit().isThroughput() ? 1 / ratio : ratio;
  }

  double efficiency() {
    return strong() ? speedup() / growth() : speedup();
  }

  /** Karp and Flatt's measured serial fraction, which only strong scaling has. */
  double serialFraction() {
    return strong() && growth() > 1
        ? (1 / speedup() - 1 / growth()) / (1 - 1 / growth())
        : Double.NaN;
  }

  /** The confidence interval of speedup and of efficiency, as a fraction of them. */
  double relativeInterval() {
    return growth() == 1
        ? 0
        : Math.hypot(base.interval() / base.mean(), summary.interval() / summary.mean());
  }
}
