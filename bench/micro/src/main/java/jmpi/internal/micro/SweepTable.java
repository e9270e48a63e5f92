package jmpi.internal.micro;

import java.util.Locale;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The lines of a size sweep: a table for each operation, as the OSU benchmarks print them. */
final class SweepTable {
  private @Nullable Operation current;

  /** A figure's row, under a heading if it is its operation's first. */
  String row(Figure figure, double seconds, Histogram stepNanos) {
    boolean rates = figure.operation().betweenTwoRanks();
    StringBuilder text = new StringBuilder();
    if (figure.operation() != current) {
      text.append(current == null ? "# " : "\n# ").append(figure.operation().label());
      text.append("\n#    bytes          us      p50 us      p90 us      p99 us");
      text.append(rates ? "        MB/s  messages/s\n" : "\n");
      current = figure.operation();
    }
    text.append(String.format(Locale.ROOT, "%10d %11.3f", figure.bytes(), seconds * 1e6));
    for (int percentile : new int[] {50, 90, 99}) {
      double micros = stepNanos.getValueAtPercentile(percentile) / 1e3 / figure.messages();
      text.append(String.format(Locale.ROOT, " %11.3f", micros));
    }
    if (rates) {
      text.append(
          String.format(
              Locale.ROOT, " %11.1f %11.0f", figure.bytes() / seconds / 1e6, 1 / seconds));
    }
    return text.toString();
  }
}
