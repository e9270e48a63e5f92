package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.bench.results.Point;
import jmpi.internal.report.Plot;
import jmpi.internal.report.Plot.Line;
import jmpi.internal.report.Plot.Mark;

/** The speedup, efficiency and time plots of one application and mode: a line an environment. */
final class ScalingPlots {
  private final List<Scaling> points;
  private final Point first;

  private ScalingPlots(List<Scaling> points) {
    this.points = points;
    this.first = points.getFirst().point();
  }

  static List<Plot> of(List<Series> environments) {
    List<Scaling> timed =
        environments.stream()
            .flatMap(series -> series.points().stream())
            .filter(point -> point.summary().runs() > 0)
            .toList();
    List<Scaling> sound = timed.stream().filter(Scaling::isSound).toList();
    List<Plot> made = new ArrayList<>();
    if (!sound.isEmpty()) {
      ScalingPlots plots = new ScalingPlots(sound);
      made.addAll(List.of(plots.speedup(), plots.efficiency()));
    }
    if (!timed.isEmpty()) {
      made.add(new ScalingPlots(timed).time());
    }
    List<Scaling> profiled =
        timed.stream().filter(p -> p.summary().meanOf(Measure.MPI_PERCENT) >= 0).toList();
    if (!profiled.isEmpty()) {
      made.add(new ScalingPlots(profiled).communication());
    }
    return made;
  }

  private Plot communication() {
    List<Line> lines = measured(p -> p.summary().meanOf(Measure.MPI_PERCENT), _ -> 0);
    return plot("communication", "time in MPI (%)", false, lines);
  }

  /** A weak study's plain speedup is its efficiency, so it is scaled by the work done. */
  private Plot speedup() {
    List<Line> lines = measured(p -> p.efficiency() * p.growth(), Scaling::relativeInterval);
    lines.add(ideal(ranks -> ranks / base().point().ranks()));
    return plot("speedup", strong() ? "speedup" : "scaled speedup", false, lines);
  }

  private Plot efficiency() {
    List<Line> lines = measured(Scaling::efficiency, Scaling::relativeInterval);
    lines.add(ideal(_ -> 1));
    return plot("efficiency", "efficiency", false, lines);
  }

  private Plot time() {
    List<Line> lines =
        measured(p -> p.summary().mean(), p -> p.summary().interval() / p.summary().mean());
    Summary base = base();
    if (isSound()) {
      lines.add(ideal(ranks -> base.mean() * (strong() ? base.point().ranks() / ranks : 1)));
    }
    return plot("time", "time (" + base.unit().symbol() + ")", strong(), lines);
  }

  private boolean isSound() {
    return points.stream().anyMatch(Scaling::isSound);
  }

  private boolean strong() {
    return points.getFirst().strong();
  }

  private Summary base() {
    return points.stream()
        .map(Scaling::base)
        .min(Comparator.comparingInt(base -> base.point().ranks()))
        .orElseThrow();
  }

  private List<Line> measured(
      ToDoubleFunction<Scaling> value, ToDoubleFunction<Scaling> relativeError) {
    List<Line> lines = new ArrayList<>();
    Summary.groups(points, point -> point.point().environment())
        .forEach(
            (environment, series) -> {
              List<Mark> marks = new ArrayList<>();
              for (Scaling point : series) {
                double y = value.applyAsDouble(point);
                double error = y * relativeError.applyAsDouble(point);
                marks.add(new Mark(point.point().ranks(), y, Double.isNaN(error) ? 0 : error));
              }
              lines.add(new Line(environment, false, marks));
            });
    return lines;
  }

  private Line ideal(ToDoubleFunction<Double> atRanks) {
    double least = base().point().ranks();
    double most = points.stream().mapToInt(point -> point.point().ranks()).max().orElseThrow();
    return new Line(
        "ideal",
        true,
        List.of(
            new Mark(least, atRanks.applyAsDouble(least), 0),
            new Mark(most, atRanks.applyAsDouble(most), 0)));
  }

  private Plot plot(String kind, String label, boolean logarithmic, List<Line> lines) {
    String title = first.app() + ", " + (isSound() ? "" : "not ") + first.mode() + ": " + kind;
    return new Plot(title, title, "ranks", label, logarithmic, lines);
  }
}
