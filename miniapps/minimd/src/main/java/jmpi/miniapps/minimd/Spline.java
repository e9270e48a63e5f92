package jmpi.miniapps.minimd;

/**
 * A table at even steps, joined by cubics that have its values and its finite-difference slopes. As
 * in the original, the table's last point is not used. Beyond the one before it, the value and the
 * slope stay as they are there.
 */
final class Spline {
  private static final int TERMS = 4;

  private final double[] cubics;
  private final double perStep;
  private final int intervals;

  Spline(double[] table, double step) {
    perStep = 1 / step;
    intervals = table.length - 2;
    cubics = new double[TERMS * intervals];
    for (int i = 0; i < intervals; i++) {
      double rise = table[i + 1] - table[i];
      double left = slopeAt(table, i);
      double right = slopeAt(table, i + 1);
      cubics[TERMS * i] = table[i];
      cubics[TERMS * i + 1] = left;
      cubics[TERMS * i + 2] = 3 * rise - 2 * left - right;
      cubics[TERMS * i + 3] = left + right - 2 * rise;
    }
  }

  /** The slope a step, from five points, or from as many as there are near an end. */
  private double slopeAt(double[] table, int i) {
    if (i >= 2 && i <= intervals - 2) {
      return (table[i - 2] - table[i + 2] + 8 * (table[i + 1] - table[i - 1])) / 12;
    }
    int before = Math.max(i - 1, 0);
    int after = Math.min(i + 1, intervals);
    return (table[after] - table[before]) / (after - before);
  }

  /** The interval of x, which like {@link #fraction} serves all splines on the same points. */
  int interval(double x) {
    return Math.max(0, Math.min((int) (x * perStep), intervals - 1));
  }

  /** How far x is through its interval. */
  double fraction(double x, int interval) {
    double fraction = x * perStep - interval;
    return fraction > 1 ? 1 : fraction;
  }

  double value(int interval, double t) {
    int at = TERMS * interval;
    return ((cubics[at + 3] * t + cubics[at + 2]) * t + cubics[at + 1]) * t + cubics[at];
  }

  double slope(int interval, double t) {
    int at = TERMS * interval;
    return ((3 * cubics[at + 3] * t + 2 * cubics[at + 2]) * t + cubics[at + 1]) * perStep;
  }
}
