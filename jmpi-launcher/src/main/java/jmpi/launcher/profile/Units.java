package jmpi.launcher.profile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Figures as people read them: three digits and a unit, in any locale and terminal. */
final class Units {
  private static final MathContext DIGITS = new MathContext(3);
  private static final List<String> TIMES = List.of("ns", "us", "ms", "s");
  private static final List<String> SIZES = List.of("B", "kB", "MB", "GB", "TB", "PB");

  private Units() {}

  static String time(long nanos) {
    return scaled(nanos, TIMES);
  }

  static String size(long bytes) {
    return scaled(bytes, SIZES);
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String percent(double percent) {
    return String.format(Locale.ROOT, "%.1f%%", percent);
  }

  static double percent(long part, long whole) {
    return whole > 0 ? 100.0 * part / whole : 0;
  }

  private static String scaled(long value, List<String> units) {
    int unit = 0;
    double left = (double) value;
    for (; left >= 999.5 && unit < units.size() - 1; unit++) {
      left /= 1000;
    }
    String digits =
        unit == 0 || left >= 100
            ? Long.toString(Math.round(left))
            : new BigDecimal(left + 1e-9).round(DIGITS).toPlainString();
    return digits + " " + units.get(unit);
  }
}
