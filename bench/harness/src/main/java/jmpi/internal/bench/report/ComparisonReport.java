package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bench.report.Comparison.Mean;
import jmpi.internal.bench.report.Comparison.Pair;
import jmpi.internal.bench.results.Point;
import jmpi.internal.report.Document;
import jmpi.internal.report.Document.Section;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** Lays out a comparison: a table for each application and mode, then the means. */
record ComparisonReport(Comparison comparison, double threshold) {
  private static final String WITHIN_NOISE = "within noise";
  private static final int MAX_BARS = 40;
  private static final String DEFINITIONS =
      "relative is 100 (2 - other/base) for times and 100 other/base for throughputs, so that above"
          + " 100 the other is faster. ratio is other/base. geomean is the geometric mean of the"
          + " other's speed as a percentage of the base's. ci95 reaches to each side of a value as"
          + " far as its 95% confidence interval, and low and high are the ends of one. A difference"
          + " is within noise if the interval includes no difference at all.";

  Document document(List<String> notes, List<String> warnings) {
    List<Pair> pairs = comparison.pairs();
    List<Section> sections = new ArrayList<>();
    Summary.groups(pairs, pair -> List.of(pair.point().app(), pair.kind()))
        .values()
        .forEach(group -> sections.add(section(group)));
    List<Mean> means = comparison.means();
    Table meansTable =
        Table.of(means)
            .text("app", Mean::app)
            .text("mode", Mean::mode)
            .number("points", 0, Mean::points)
            .number("relative", 1, mean -> mean.relative().value())
            .number("ci95", 1, mean -> mean.relative().interval())
            .number("geomean", 1, mean -> percent(mean.logSpeed(), 0))
            .number("low", 1, mean -> percent(mean.logSpeed(), -1))
            .number("high", 1, mean -> percent(mean.logSpeed(), 1))
            .text("note", mean -> mean.logSpeed().mayBeZero() ? WITHIN_NOISE : "")
            .build();
    sections.add(
        new Section(
            "Mean relative performance, in percent",
            meansTable,
            List.of(),
            List.of(meansPlot(means))));

    List<String> allNotes =
        new ArrayList<>(List.of(verdict(means.getLast().logSpeed()), DEFINITIONS));
    allNotes.addAll(notes);
    Table detailed =
        flat(pairs)
            .number("ci95", 4, pair -> pair.relative().interval())
            .number("ratio", 4, Pair::ratio)
            .text("unit", pair -> pair.base().unit().symbol())
            .text("note", this::note)
            .build();
    return new Document(
        "Relative performance: " + sides(),
        sections,
        allNotes,
        warnings,
        flat(pairs).build(),
        Map.of("points", detailed, "means", meansTable));
  }

  /** A speed, or with a side of -1 or 1 that end of its interval. */
  private static double percent(Estimate logSpeed, int side) {
    return 100 * Math.exp(logSpeed.value() + (side == 0 ? 0 : side * logSpeed.interval()));
  }

  private static String verdict(Estimate logSpeed) {
    String speed =
        Text.format("Overall, the other has %.1f%% of the base's speed", percent(logSpeed, 0));
    if (Double.isNaN(logSpeed.interval())) {
      return speed + ". Some point has only one run, so the noise is not known.";
    }
    return Text.format(
        "%s (%.1f to %.1f%%). The difference is %s the noise.",
        speed,
        percent(logSpeed, -1),
        percent(logSpeed, 1),
        logSpeed.mayBeZero() ? "within" : "larger than");
  }

  private String sides() {
    Pair first = comparison.pairs().getFirst();
    return first.other().point().environment() + " against " + first.point().environment();
  }

  private Section section(List<Pair> pairs) {
    Point first = pairs.getFirst().point();
    String unit = pairs.getFirst().base().unit().symbol();
    Table.Builder<Pair> table = Table.of(pairs);
    int decimals = table.decimalsFor(first.scales() ? 3 : 1, pair -> pair.base().mean());
    table
        .text("where", pair -> first.scales() ? "" : pair.point().mode())
        .number(first.scales() ? "ranks" : "streams", 0, pair -> pair.point().ranks())
        .number("base " + unit, decimals, pair -> pair.base().mean())
        .number("other " + unit, decimals, pair -> pair.other().mean())
        .number("relative %", 1, pair -> pair.relative().value())
        .number("ci95", 1, pair -> pair.relative().interval())
        .number("ratio", 3, Pair::ratio)
        .text("note", this::note);
    List<Summary> base = pairs.stream().map(Pair::base).toList();
    List<Summary> other = pairs.stream().map(Pair::other).toList();
    // Lines are told apart by their labels.
    boolean distinct = !other.getFirst().point().environment().equals(first.environment());
    if (!first.scales()) {
      List<Summary> both = Stream.concat(base.stream(), other.stream()).toList();
      List<Plot> plots = distinct ? ProbePlot.of(both) : List.of();
      return new Section(first.app() + ": " + sides(), table.build(), List.of(), plots);
    }
    List<Series> both = List.of(Series.of(base).getFirst(), Series.of(other).getFirst());
    List<String> flaws = both.stream().flatMap(each -> each.flaw().stream()).distinct().toList();
    String title = both.get(both.getFirst().flaw().isPresent() ? 0 : 1).title();
    List<Plot> plots = new ArrayList<>(List.of(relativePlot(title, pairs)));
    plots.addAll(distinct ? ScalingPlots.of(both) : List.of());
    return new Section(title + ": " + sides(), table.build(), flaws, plots);
  }

  private Plot relativePlot(String series, List<Pair> pairs) {
    List<Plot.Mark> marks =
        pairs.stream().map(pair -> mark(pair.point().ranks(), pair.relative())).toList();
    List<Plot.Mark> level =
        List.of(
            new Plot.Mark(marks.getFirst().x(), 100, 0),
            new Plot.Mark(marks.getLast().x(), 100, 0));
    String title = series + ": relative performance";
    List<Plot.Line> lines =
        List.of(new Plot.Line(sides(), false, marks), new Plot.Line("equal", true, level));
    return new Plot(title, title, "ranks", "percent", false, lines);
  }

  private Plot meansPlot(List<Mean> all) {
    List<Mean> means = all.subList(Math.max(0, all.size() - MAX_BARS), all.size());
    List<Plot.Mark> bars =
        IntStream.range(0, means.size()).mapToObj(i -> mark(i, means.get(i).relative())).toList();
    return Plot.bars(
        "mean relative performance",
        "mean relative performance",
        "percent",
        means.stream()
            .map(
                mean -> mean.app() + (mean.mode().equals(Comparison.ALL) ? "" : ", " + mean.mode()))
            .toList(),
        List.of(
            new Plot.Line(sides(), false, bars),
            new Plot.Line("equal", true, List.of(new Plot.Mark(0, 100, 0)))));
  }

  private static Plot.Mark mark(double x, Estimate y) {
    return new Plot.Mark(x, y.value(), Double.isNaN(y.interval()) ? 0 : y.interval());
  }

  private String note(Pair pair) {
    List<String> marks = new ArrayList<>();
    if (pair.relative().value() < threshold) {
      marks.add("UNDER " + Text.plain(threshold));
    }
    if (Math.abs(pair.relative().value() - 100) <= pair.relative().interval()) {
      marks.add(WITHIN_NOISE);
    }
    marks.addAll(pair.base().marks());
    marks.addAll(pair.other().marks());
    return Text.list(marks.stream().distinct().toList());
  }

  private static Table.Builder<Pair> flat(List<Pair> pairs) {
    return Table.of(pairs)
        .text("app", pair -> pair.point().app())
        .text("mode", pair -> pair.point().mode())
        .number("ranks", 0, pair -> pair.point().ranks())
        .measure("base", 4, pair -> pair.base().mean())
        .measure("other", 4, pair -> pair.other().mean())
        .number("relative", 4, pair -> pair.relative().value());
  }
}
