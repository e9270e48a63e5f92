package jmpi.internal.bench.scale;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.results.Point;

/** Estimates the time left from the runs that are most like those to come. */
final class Progress {
  private final Map<Point, Double> wallSeconds = new HashMap<>();

  void record(Point point, double seconds) {
    wallSeconds.put(point, seconds);
  }

  String timeLeft(List<Point> remaining) {
    Map<Point, Double> estimates = new HashMap<>(wallSeconds);
    long seconds =
        Math.round(
            remaining.stream()
                .mapToDouble(point -> estimates.computeIfAbsent(point, this::guess))
                .sum());
    if (seconds >= 3600) {
      return Text.format("%d h %d min", seconds / 3600, seconds % 3600 / 60);
    }
    return seconds >= 60 ? Text.format("%d min %d s", seconds / 60, seconds % 60) : seconds + " s";
  }

  private double guess(Point point) {
    double ofApp = mean(other -> other.app().equals(point.app()));
    return ofApp > 0 ? ofApp : mean(_ -> true);
  }

  private double mean(Predicate<Point> alike) {
    return wallSeconds.entrySet().stream()
        .filter(entry -> alike.test(entry.getKey()))
        .mapToDouble(Map.Entry::getValue)
        .average()
        .orElse(0);
  }
}
