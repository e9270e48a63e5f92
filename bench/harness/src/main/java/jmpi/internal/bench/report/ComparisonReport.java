package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.output.Document;
import jmpi.internal.bench.output.Document.Section;
import jmpi.internal.bench.output.Plot;
import jmpi.internal.bench.output.Table;
import jmpi.internal.bench.report.Comparison.Mean;
import jmpi.internal.bench.report.Comparison.Pair;
import jmpi.internal.bench.results.Point;

/** Lays out a comparison: a table for each application and mode, then the means. */
record ComparisonReport(Comparison comparison, double threshold) {
  private static final String DEFINITIONS =
      "relative is 100 (2 - other/base) for times and 100 other/base for throughputs, so that above"
          + " 100 the other is faster. ratio is other/base.";

  Document document(List<String> notes, List<String> warnings) {
    List<Pair> pairs = comparison.pairs();
    List<Section> sections = new ArrayList<>();
    Summary.groups(pairs, pair -> List.of(pair.point().app(), pair.kind()))
        .values()
        .forEach(group -> sections.add(section(group)));
    Table means =
        Table.of(comparison.means())
            .text("app", Mean::app)
            .text("mode", Mean::mode)
            .number("points", 0, Mean::points)
            .number("relative", 1, Mean::relative)
            .build();
    sections.add(new Section("Mean relative performance, in percent", means));

    List<String> allNotes = new ArrayList<>(List.of(DEFINITIONS));
    allNotes.addAll(notes);
    Table detailed =
        flat(pairs)
            .number("ratio", 4, Pair::ratio)
            .text("unit", pair -> pair.base().unit().symbol())
            .build();
    return new Document(
        "Relative performance: " + sides(),
        sections,
        allNotes,
        warnings,
        flat(pairs).build(),
        Map.of("points", detailed, "means", means));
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
        .number("relative %", 1, Pair::relative)
        .number("ratio", 3, Pair::ratio)
        .text("note", this::note);
    String title = first.app() + (first.scales() ? ", " + first.mode() + " scaling" : "");
    List<Scaling> both = new ArrayList<>();
    if (first.scales()) {
      both.addAll(Scaling.of(pairs.stream().map(Pair::base).toList()));
      both.addAll(Scaling.of(pairs.stream().map(Pair::other).toList()));
    }
    boolean distinct = !pairs.getFirst().other().point().environment().equals(first.environment());
    List<Plot> plots = distinct ? ScalingPlots.of(both) : List.of();
    return new Section(title + ": " + sides(), table.build(), List.of(), plots);
  }

  private String note(Pair pair) {
    List<String> marks = new ArrayList<>();
    if (pair.relative() < threshold) {
      marks.add("UNDER " + Text.plain(threshold));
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
        .number("relative", 4, Pair::relative);
  }
}
