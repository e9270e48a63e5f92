package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.results.Point;
import jmpi.internal.report.Plot;

/** One probe's figures as a bar for each host or link, with the environments side by side. */
final class ProbePlot {
  private static final int MAX_PLACES = 24;

  private ProbePlot() {}

  static List<Plot> of(List<Summary> all) {
    List<Summary> measured = all.stream().filter(place -> place.runs() > 0).toList();
    if (measured.isEmpty()) {
      return List.of();
    }
    Summary first = measured.getFirst();
    List<List<Summary>> places =
        List.copyOf(Summary.groups(measured, ProbePlot::placeAndStreams).values());
    String title = first.point().app();
    if (places.size() > MAX_PLACES) {
      title += ": the slowest " + MAX_PLACES + " of " + places.size();
      places =
          places.stream()
              .sorted(Comparator.comparingDouble(ProbePlot::leastSpeed))
              .limit(MAX_PLACES)
              .toList();
    }
    Map<String, List<Plot.Mark>> marks = new LinkedHashMap<>();
    for (int index = 0; index < places.size(); index++) {
      for (Summary place : places.get(index)) {
        double error = Double.isNaN(place.interval()) ? 0 : place.interval();
        marks
            .computeIfAbsent(place.point().environment(), _ -> new ArrayList<>())
            .add(new Plot.Mark(index, place.mean(), error));
      }
    }
    List<Plot.Line> lines = new ArrayList<>();
    marks.forEach((environment, bars) -> lines.add(new Plot.Line(environment, false, bars)));
    List<String> names = places.stream().map(ProbePlot::name).toList();
    return List.of(Plot.bars(first.point().app(), title, first.unit().symbol(), names, lines));
  }

  private static String placeAndStreams(Summary place) {
    return place.point().mode() + " " + place.point().ranks();
  }

  private static double leastSpeed(List<Summary> place) {
    return place.stream()
        .mapToDouble(each -> each.unit().isThroughput() ? each.mean() : 1 / each.mean())
        .min()
        .orElseThrow();
  }

  /** The hosts' names, unless the environments know them by different ones. */
  private static String name(List<Summary> place) {
    Point point = place.getFirst().point();
    List<String> names = place.stream().map(ProbeSection::where).distinct().toList();
    return (names.size() == 1 ? names.getFirst() : point.mode())
        + (point.ranks() > 1 ? ", " + point.ranks() + " streams" : "");
  }
}
