package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.output.Document.Section;
import jmpi.internal.bench.output.Table;
import jmpi.internal.bench.results.Point;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** One probe's figures in one environment, with each host or link held against the others. */
final class ProbeSection {
  /** A host or link is slow below this fraction of the speed of the others' median. */
  private static final double SLOW = 0.75;

  private final List<Summary> places;

  ProbeSection(List<Summary> places) {
    this.places = places;
  }

  Section section() {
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
    return new Section(
        first.app() + ", " + first.environment(), table.build(), warnings, List.of());
  }

  List<String> marks(Summary place) {
    List<String> marks = place.marks();
    if (slow(place)) {
      marks.addFirst("SLOW");
    }
    return marks;
  }

  private static String where(Summary place) {
    return place.hosts().isEmpty() ? place.point().mode() : place.hosts();
  }

  private boolean slow(Summary place) {
    return relativeSpeed(place) < SLOW;
  }

  private double relativeSpeed(Summary place) {
    double[] others =
        places.stream()
            .filter(other -> other.point().ranks() == place.point().ranks())
            .filter(other -> other.runs() > 0 && !other.point().equals(place.point()))
            .mapToDouble(Summary::mean)
            .toArray();
    double ratio = place.mean() / new Median().evaluate(others);
    return place.unit().isThroughput() ? ratio : 1 / ratio;
  }
}
