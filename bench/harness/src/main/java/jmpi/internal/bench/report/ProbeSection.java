package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import jmpi.internal.bench.results.Point;
import jmpi.internal.report.Document.Section;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** One probe's figures in one environment, with each host or link held against the others. */
final class ProbeSection {
  /** A host or link is slow below this fraction of the speed of the others' median. */
  private static final double SLOW = 0.75;

  private final List<Summary> places;

  /** The means of the places that were measured, in order, for each count of streams. */
  private final Map<Integer, double[]> sortedMeans = new HashMap<>();

  ProbeSection(List<Summary> places) {
    this.places = places;
    Summary.groups(places, place -> place.point().ranks())
        .forEach(
            (streams, alike) ->
                sortedMeans.put(
                    streams,
                    alike.stream()
                        .filter(place -> place.runs() > 0)
                        .mapToDouble(Summary::mean)
                        .sorted()
                        .toArray()));
  }

  Section section(List<Plot> plots) {
    Point first = places.getFirst().point();
    Table.Builder<Summary> table = Table.of(places);
    int decimals = table.decimalsFor(1, Summary::mean);
    table
        .text("where", ProbeSection::where)
        .number("streams", 0, place -> place.point().ranks())
        .number("runs", 0, Summary::runs)
        .number("mean " + places.getFirst().unit().symbol(), decimals, Summary::mean)
        .number("stddev", decimals, Summary::stddev)
        .number("cv %", 1, Summary::cv)
        .number("ci95", decimals, Summary::interval)
        .number("speed vs others", 2, this::relativeSpeed)
        .text("note", place -> Text.list(marks(place)));
    List<String> warnings = new ArrayList<>();
    List<String> slow = places.stream().filter(this::slow).map(ProbeSection::where).toList();
    if (!slow.isEmpty()) {
      warnings.add(
          Text.format("Slow, under %.0f%% of the others' speed: %s.", 100 * SLOW, Text.list(slow)));
    }
    warnings.addAll(Report.failures(places));
    return new Section(first.app() + ", " + first.environment(), table.build(), warnings, plots);
  }

  List<String> marks(Summary place) {
    List<String> marks = place.marks();
    if (slow(place)) {
      marks.addFirst("SLOW");
    }
    return marks;
  }

  static String where(Summary place) {
    return place.hosts().isEmpty() ? place.point().mode() : place.hosts();
  }

  private boolean slow(Summary place) {
    return relativeSpeed(place) < SLOW;
  }

  private double relativeSpeed(Summary place) {
    double[] means = Objects.requireNonNull(sortedMeans.get(place.point().ranks()));
    int others = means.length - 1;
    if (place.runs() == 0 || others == 0) {
      return Double.NaN;
    }
    int own = Arrays.binarySearch(means, place.mean());
    double median =
        IntStream.of((others - 1) / 2, others / 2)
                .mapToDouble(index -> means[index < own ? index : index + 1])
                .sum()
            / 2;
    return place.unit().isThroughput() ? place.mean() / median : median / place.mean();
  }
}
