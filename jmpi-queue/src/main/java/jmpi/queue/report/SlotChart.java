package jmpi.queue.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import jmpi.internal.report.Plot;
import jmpi.internal.report.StepChart;
import jmpi.internal.text.Text;
import jmpi.queue.core.QueueState.Sample;

/** The slots in use, and those of hosts that are on, from one time to another. */
record SlotChart(List<Sample> samples, long begin, long end, int slots) {
  private static final String TITLE = "Slots over time";
  private static final int POINTS = 900;
  private static final int COLUMNS = 72;
  private static final int ROWS = 8;

  /** The mean of a count over each of so many equal spans of the time. */
  private double[] means(int spans, ToIntFunction<Sample> count) {
    double[] means = new double[spans];
    double scale = (double) spans / Math.max(1, end - begin);
    for (int i = 0; i < samples.size(); i++) {
      long until = i + 1 < samples.size() ? samples.get(i + 1).millis() : end;
      double from = Math.max(0, (samples.get(i).millis() - begin) * scale);
      double to = Math.min(spans, (until - begin) * scale);
      for (int span = (int) from; span < to; span++) {
        means[span] +=
            count.applyAsInt(samples.get(i)) * (Math.min(to, span + 1) - Math.max(from, span));
      }
    }
    return means;
  }

  StepChart picture() {
    return new StepChart(
        TITLE,
        "seconds",
        "slots",
        List.of(line("in use", false, Sample::used), line("switched on", true, Sample::on)));
  }

  private Plot.Line line(String label, boolean dashed, ToIntFunction<Sample> count) {
    double[] means = means(POINTS, count);
    List<Plot.Mark> marks = new ArrayList<>();
    for (int i = 0; i <= POINTS; i++) {
      double value = means[Math.min(i, POINTS - 1)];
      if (i == 0 || i == POINTS || Math.abs(value - marks.getLast().y()) > 1e-6) {
        marks.add(new Plot.Mark((end - begin) / 1000.0 * i / POINTS, value, 0));
      }
    }
    return new Plot.Line(label, dashed, marks);
  }

  /** For a terminal. */
  List<String> lines() {
    double[] used = means(COLUMNS, Sample::used);
    double[] on = means(COLUMNS, Sample::on);
    int rows = Math.clamp(slots, 1, ROWS);
    int width = Integer.toString(slots).length();
    List<String> lines = new ArrayList<>(List.of(TITLE + " (# in use, . free, blank off)"));
    for (int row = rows; row > 0; row--) {
      double level = (row - 0.5) * slots / rows;
      StringBuilder line = new StringBuilder(row == rows ? slots + " |" : " ".repeat(width) + " |");
      for (int column = 0; column < COLUMNS; column++) {
        line.append(used[column] >= level ? '#' : on[column] >= level ? '.' : ' ');
      }
      lines.add(line.toString().stripTrailing());
    }
    String last = Text.format("%.1f s", (end - begin) / 1000.0);
    lines.add(" ".repeat(width - 1) + "0 +" + "-".repeat(COLUMNS));
    lines.add(" ".repeat(width + 2) + "0" + " ".repeat(COLUMNS - 1 - last.length()) + last);
    return lines;
  }
}
