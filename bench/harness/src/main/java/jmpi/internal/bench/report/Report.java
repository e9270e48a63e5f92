package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.report.Document;
import jmpi.internal.report.Document.Section;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** Turns runs into a table for each application, mode and environment. */
public final class Report {
  private static final String DEFINITIONS =
      "stddev is the population standard deviation, and cv its percentage of the mean. ci95 and"
          + " the error bars reach to each side of a value as far as its 95% confidence interval.";
  private static final String SCALING_DEFINITIONS =
      "Speedup is t1/tN. Efficiency is t1/(N tN) in strong scaling and t1/tN in weak. serial is"
          + " the Karp-Flatt serial fraction.";
  private static final Map<Measure, String> MEASURE_DEFINITIONS =
      new TreeMap<>(
          Map.of(
              Measure.MPI_PERCENT,
              "in MPI is the share of the ranks' time from init to close that they spent in MPI"
                  + " calls, waiting for each other included.",
              Measure.WALL_SECONDS,
              "wall is the whole job, from start to exit, with any warm-up.",
              Measure.SOLVER_SECONDS,
              "solver is the part of the mean that the solver took, without any output."));

  private final List<Section> sections = new ArrayList<>();
  private final Map<Point, List<String>> marks = new HashMap<>();

  private Report() {}

  /** The report of some runs, with the warnings that reading them gave. */
  public static Document of(List<Run> runs, List<String> warnings) {
    List<Series> all = Series.of(Summary.of(runs));
    List<Scaling> points = all.stream().flatMap(series -> series.points().stream()).toList();
    Report report = new Report();
    Summary.groups(all, Report::plotsKey).values().forEach(report::addSections);

    List<String> notes = new ArrayList<>(List.of(DEFINITIONS));
    boolean scales = points.stream().anyMatch(point -> point.point().scales());
    if (scales) {
      notes.add(SCALING_DEFINITIONS);
    }
    MEASURE_DEFINITIONS.forEach(
        (measure, definition) -> {
          if (has(points, measure)) {
            notes.add(definition);
          }
        });
    notes.addAll(Conditions.of(runs));
    return new Document(
        scales ? "Scaling report" : "Probe report",
        report.sections,
        notes,
        warnings,
        flat(points).build(),
        Map.of("points", report.detailed(points)));
  }

  private static boolean has(List<Scaling> points, Measure measure) {
    return points.stream().anyMatch(point -> !Double.isNaN(point.summary().meanOf(measure)));
  }

  /** Environments share their plots, and so do a probe's hosts. */
  private static List<String> plotsKey(Series series) {
    Point point = series.first();
    return List.of(point.app(), point.scales() ? point.mode() : "");
  }

  private void addSections(List<Series> group) {
    if (!group.getFirst().first().scales()) {
      addProbe(group.stream().flatMap(series -> series.summaries().stream()).toList());
      return;
    }
    List<Plot> plots = ScalingPlots.of(group);
    for (Series series : group) {
      String title = series.title() + ", " + series.first().environment();
      sections.add(new Section(title, table(series.points()), warnings(series), plots));
      plots = List.of();
    }
  }

  private void addProbe(List<Summary> all) {
    List<Plot> plots = ProbePlot.of(all);
    for (List<Summary> places : Summary.groups(all, s -> s.point().environment()).values()) {
      ProbeSection probe = new ProbeSection(places);
      places.forEach(place -> marks.put(place.point(), probe.marks(place)));
      sections.add(probe.section(plots));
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
        .number("in MPI %", 1, p -> p.summary().meanOf(Measure.MPI_PERCENT))
        .number("solver s", decimals, p -> p.summary().meanOf(Measure.SOLVER_SECONDS))
        .number("wall s", 2, p -> p.summary().meanOf(Measure.WALL_SECONDS))
        .text("size", p -> Text.list(p.summary().sizes()))
        .text("note", p -> Text.list(p.summary().marks()))
        .build();
  }

  private static List<String> warnings(Series series) {
    List<String> warnings = new ArrayList<>();
    series.flaw().ifPresent(warnings::add);
    List<Summary> points = series.summaries();
    int base = series.base().point().ranks();
    if (base != 1 && series.flaw().isEmpty()) {
      warnings.add(
          "There is no one-rank run: the base of speedup and efficiency is " + base + " ranks.");
    }
    String noisy = "Noisy, with a cv above " + Summary.NOISY_PERCENT + "%";
    warnAt(warnings, noisy, points, Summary::noisy);
    warnAt(warnings, "Other programs were using the machine", points, Summary::disturbed);
    warnAt(warnings, "More ranks than cores", points, Summary::oversubscribed);
    warnAt(warnings, "Runs of different sizes are mixed", points, p -> p.sizes().size() > 1);
    if (series.isWeakOnTrust()) {
      warnings.add("The runs state no size, so their work per rank is only taken to be constant.");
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
    for (Measure measure : Measure.values()) {
      if (has(points, measure)) {
        table.number(measure.column(), 2, p -> p.summary().meanOf(measure));
      }
    }
    return table.build();
  }
}
