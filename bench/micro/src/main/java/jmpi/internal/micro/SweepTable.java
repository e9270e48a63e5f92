package jmpi.internal.micro;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.text.Table;
import org.HdrHistogram.Histogram;

/** A size sweep's table for one operation, as the OSU benchmarks print it. */
final class SweepTable {
  private record Row(Figure figure, double seconds, Histogram stepNanos) {}

  private final List<Row> rows = new ArrayList<>();

  void add(Figure figure, double seconds, Histogram stepNanos) {
    rows.add(new Row(figure, seconds, stepNanos));
  }

  /** Takes the rows so far. The heading's lines start with "#", for plotting programs. */
  String take() {
    Operation operation = rows.getFirst().figure.operation();
    Table.Builder<Row> table =
        Table.of(rows)
            .number("bytes", 0, row -> row.figure.bytes())
            .number("us", 3, row -> row.seconds * 1e6);
    for (int percent : new int[] {50, 90, 99}) {
      table.number(
          "p" + percent + " us",
          3,
          row -> row.stepNanos.getValueAtPercentile(percent) / 1e3 / row.figure.messages());
    }
    if (operation.betweenTwoRanks()) {
      table.number("MB/s", 1, row -> row.figure.bytes() / row.seconds / 1e6);
      table.number("messages/s", 0, row -> 1 / row.seconds);
    }
    String lines = String.join("\n  ", table.build().lines());
    rows.clear();
    return "# " + operation.label() + "\n# " + lines + "\n";
  }
}
