package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.output.Document;
import jmpi.internal.bench.output.Document.Section;
import jmpi.internal.bench.output.Plot;
import jmpi.internal.bench.output.Table;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;

/** Turns runs into a table for each application, mode and environment. */
public final class Report {
  private static final String DEFINITIONS =
      "stddev is the population standard deviation, and cv its percentage of the mean. ci95 and"
          + " the error bars reach to each side of a value as far as its 95% confidence interval.";
  private static final String SCALING_DEFINITIONS =
      "Speedup is t1/tN. Efficiency is t1/(N tN) in strong scaling and t1/tN in weak. serial is"
          + " the Karp-Flatt serial fraction.";
  private static final String SHARE_DEFINITION =
      "in MPI is the share of the ranks' time from init to close that they spent in MPI calls,"
          + " waiting for each other included.";

  private final List<Section> sections = new ArrayList<>();
  private final Map<Point, List<String>> marks = new HashMap<>();

  private Report() {}

  /** The report of some runs, with the warnings that reading them gave. */
  public static Document of(List<Run> runs, List<String> warnings) {
    List<Scaling> points =
        Summary.groups(
                Summary.of(runs),
                s -> List.of(s.point().app(), s.point().environment(), s.point().mode()))
            .values()
            .stream()
            .flatMap(series -> Scaling.of(series).stream())
            .toList();
    Report report = new Report();
    Summary.groups(points, Report::sectionsKey).values().forEach(report::addSections);

    List<String> notes = new ArrayList<>(List.of(DEFINITIONS));
    boolean scales = points.stream().anyMatch(point -> point.point().scales());
    if (scales) {
      notes.add(SCALING_DEFINITIONS);
    }
    if (points.stream().anyMatch(Report::hasShare)) {
      notes.add(SHARE_DEFINITION);
    }
    notes.addAll(platforms(runs));
    return new Document(
        scales ? "Scaling report" : "Probe report",
        report.sections,
        notes,
        warnings,
        flat(points).build(),
        Map.of("points", report.detailed(points)));
  }

  static boolean hasShare(Scaling point) {
    return !Double.isNaN(point.summary().mpiPercent());
  }

  /** Environments share their plots, whereas a probe's hosts share their table. */
  private static List<String> sectionsKey(Scaling scaling) {
    Point point = scaling.point();
    return point.scales()
        ? List.of(point.app(), point.mode())
        : List.of(point.app(), "", point.environment());
  }

  private void addSections(List<Scaling> group) {
    if (!group.getFirst().point().scales()) {
      List<Summary> places = group.stream().map(Scaling::summary).toList();
      ProbeSection probe = new ProbeSection(places);
      places.forEach(place -> marks.put(place.point(), probe.marks(place)));
      sections.add(probe.section());
      return;
    }
    List<Plot> plots = ScalingPlots.of(group);
    for (List<Scaling> series : Summary.groups(group, p -> p.point().environment()).values()) {
      Point first = series.getFirst().point();
      String title = first.app() + ", " + first.mode() + " scaling, " + first.environment();
      sections.add(new Section(title, table(series), warnings(series), plots));
      plots = List.of();
    }
  }

  private static Table table(List<Scaling> series) {
    Table.Builder<Scaling> table = Table.of(series);
    int decimals = table.decimalsFor(3, p -> p.summary().mean());
    String unit = series.getFirst().summary().unit().symbol();
    return table
        .number("ranks", 0, p -> p.point().ranks())
        .number("runs", 0, p -> p.summary().runs())
        .number("mean " + unit, decimals, p -> p.summary().mean())
        .number("stddev", decimals, p -> p.summary().stddev())
        .number("cv %", 1, p -> p.summary().cv())
        .number("ci95", decimals, p -> p.summary().interval())
        .number("speedup", 3, Scaling::speedup)
        .number("efficiency", 3, Scaling::efficiency)
        .number("serial", 4, Scaling::serialFraction)
        .number("in MPI %", 1, p -> p.summary().mpiPercent())
        .text("size", p -> Text.list(p.summary().sizes()))
        .text("note", p -> Text.list(p.summary().marks()))
        .build();
  }

  private static List<String> warnings(List<Scaling> series) {
    List<String> warnings = new ArrayList<>();
    List<Summary> points = series.stream().map(Scaling::summary).toList();
    int base = series.getFirst().base().point().ranks();
    if (base != 1) {
      warnings.add(
          "There is no one-rank run: the base of speedup and efficiency is " + base + " ranks.");
    }
    String noisy = "Noisy, with a cv above " + Summary.NOISY_PERCENT + "%";
    warnAt(warnings, noisy, points, Summary::noisy);
    warnAt(warnings, "More ranks than cores", points, Summary::oversubscribed);
    warnAt(warnings, "Runs of different sizes are mixed", points, p -> p.sizes().size() > 1);
    if (series.getFirst().strong()
        && points.stream().flatMap(p -> p.sizes().stream()).distinct().count() > 1) {
      warnings.add("The size is not the same in all runs, so this is not strong scaling.");
    }
    warnings.addAll(failures(points));
    return warnings;
  }

  private static void warnAt(
      List<String> warnings, String text, List<Summary> points, Predicate<Summary> holds) {
    List<Integer> ranks = points.stream().filter(holds).map(p -> p.point().ranks()).toList();
    if (!ranks.isEmpty()) {
      warnings.add(
          text + " at " + Text.list(ranks) + (ranks.equals(List.of(1)) ? " rank." : " ranks."));
    }
  }

  /** A sentence for each point with failed runs, giving the last one's reason. */
  static List<String> failures(List<Summary> points) {
    List<String> sentences = new ArrayList<>();
    for (Summary point : points) {
      if (point.failures() > 0) {
        String reason =
            point.all().stream().filter(Run::failed).toList().getLast().details().result();
        sentences.add(
            Text.format(
                "Left out: %s of %s%s",
                Text.count(point.failures(), "failed run"),
                point.point().describe(),
                reason.isEmpty() ? "." : " (" + reason + ")."));
      }
    }
    return sentences;
  }

  /** What each environment ran on, as far as its runs say. */
  static List<String> platforms(List<Run> runs) {
    List<String> sentences = new ArrayList<>();
    for (Run run : runs) {
      Run.Platform platform = run.details().platform();
      List<String> parts =
          new ArrayList<>(List.of(platform.hardware(), platform.jvm(), platform.version()));
      parts.removeIf(String::isEmpty);
      if (!parts.isEmpty()) {
        sentences.add(run.point().environment() + ": " + String.join("; ", parts) + ".");
      }
    }
    return sentences.stream().distinct().toList();
  }

  private static Table.Builder<Scaling> flat(List<Scaling> points) {
    Table.Builder<Scaling> table = Table.of(points);
    int decimals = table.decimalsFor(4, p -> p.summary().mean());
    return table
        .text("app", p -> p.point().app())
        .text("environment", p -> p.point().environment())
        .text("mode", p -> p.point().mode())
        .number("ranks", 0, p -> p.point().ranks())
        .number("runs", 0, p -> p.summary().runs())
        .number("mean", decimals, p -> p.summary().mean())
        .number("stddev", decimals, p -> p.summary().stddev())
        .number("cv", 4, p -> p.summary().cv())
        .number("speedup", 4, Scaling::speedup)
        .number("efficiency", 4, Scaling::efficiency);
  }

  private Table detailed(List<Scaling> points) {
    Table.Builder<Scaling> table =
        flat(points)
            .text("unit", p -> p.summary().unit().symbol())
            .number("ci95", 4, p -> p.summary().interval())
            .number("serial_fraction", 4, Scaling::serialFraction)
            .number("base_ranks", 0, p -> p.base().point().ranks())
            .number("failed", 0, p -> p.summary().failures())
            .text("size", p -> Text.list(p.summary().sizes()))
            .text("hosts", p -> p.summary().hosts())
            .text("note", p -> Text.list(marks.getOrDefault(p.point(), p.summary().marks())));
    if (points.stream().anyMatch(Report::hasShare)) {
      table.number("mpi_percent", 2, p -> p.summary().mpiPercent());
    }
    return table.build();
  }
}
