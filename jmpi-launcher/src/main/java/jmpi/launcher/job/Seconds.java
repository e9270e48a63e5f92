package jmpi.launcher.job;

import java.math.BigDecimal;

/** Times as the user gave them. */
final class Seconds {
  private Seconds() {}

  static String of(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
  }
}
