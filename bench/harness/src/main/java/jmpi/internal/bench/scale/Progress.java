package jmpi.internal.bench.scale;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.results.Point;
import jmpi.internal.text.Text;

/** Estimates the time left from the runs so far of each application. */
final class Progress {
  private final Map<String, Integer> runsLeft = new HashMap<>();
  private final Map<String, DoubleSummaryStatistics> seconds = new HashMap<>();
  private final DoubleSummaryStatistics all = new DoubleSummaryStatistics();

  Progress(List<Point> toRun) {
    toRun.forEach(point -> runsLeft.merge(point.app(), 1, Integer::sum));
  }

  void record(Point point, double wallSeconds) {
    runsLeft.merge(point.app(), -1, Integer::sum);
    seconds.computeIfAbsent(point.app(), _ -> new DoubleSummaryStatistics()).accept(wallSeconds);
    all.accept(wallSeconds);
  }

  String timeLeft() {
    long left =
        Math.round(
            runsLeft.entrySet().stream()
                .mapToDouble(
                    app -> app.getValue() * seconds.getOrDefault(app.getKey(), all).getAverage())
                .sum());
    if (left >= 3600) {
      return Text.format("%d h %d min", left / 3600, left % 3600 / 60);
    }
    return left >= 60 ? Text.format("%d min %d s", left / 60, left % 60) : left + " s";
  }
}
