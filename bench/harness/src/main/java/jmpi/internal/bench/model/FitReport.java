package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.internal.report.Document;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/** Lays out a machine's fit: a row for each piece, and a plot for each curve. */
final class FitReport {
  private static final String DEFINITIONS =
      "Among p ranks, time = latency + per_byte * bytes + g * (latency_slope + per_byte_slope *"
          + " bytes), where g is p - 2 for fanout and fanin, and log2(p/2) for the others. error is"
          + " the worst miss of a sample, in percent.";

  private FitReport() {}

  static Document of(Machine machine) {
    List<Piece> pieces = new ArrayList<>();
    List<Plot> plots = new ArrayList<>();
    machine
        .curves()
        .forEach(
            (key, curve) -> {
              pieces.addAll(curve.pieces());
              plots.add(plot(key, curve));
            });
    Table table =
        Table.of(pieces)
            .text("link", piece -> Text.lower(piece.samples().getFirst().link().name()))
            .text("pattern", piece -> Text.lower(piece.samples().getFirst().pattern().name()))
            .number("from", 0, piece -> (double) piece.samples().getFirst().bytes())
            .number("to", 0, piece -> (double) piece.samples().getLast().bytes())
            .number("latency_us", 3, Piece::latency)
            .number("per_byte_ns", 4, piece -> piece.perByte() * 1e3)
            .number("latency_slope_us", 3, Piece::latencySlope)
            .number("per_byte_slope_ns", 4, piece -> piece.perByteSlope() * 1e3)
            .number("error", 1, piece -> 100 * piece.worstError())
            .build();
    List<Document.Section> sections = new ArrayList<>();
    sections.add(
        new Document.Section("Fitted pieces, by message size in bytes", table, List.of(), plots));
    Table corrections = corrections(machine);
    if (!machine.corrections().isEmpty()) {
      sections.add(new Document.Section("Collectives: measured over simulated time", corrections));
    }
    Table work =
        Table.of(machine.file().work())
            .text("program", WorkCost::program)
            .text("kind", WorkCost::kind)
            .number("ranks_per_host", 0, WorkCost::ranksPerHost)
            .measure("nanoseconds_per_unit", 1, cost -> cost.seconds() * 1e9)
            .build();
    if (!machine.file().work().isEmpty()) {
      sections.add(new Document.Section("Costs of work", work));
    }
    return new Document(
        "Cost model",
        sections,
        List.of(DEFINITIONS),
        machine.assumptions(),
        table,
        Map.of("pieces", table, "corrections", corrections, "work", work));
  }

  private static Table corrections(Machine machine) {
    return Table.of(
            machine.corrections().entrySet().stream()
                .map(each -> Map.entry(each.getKey(), each.getValue().factors()))
                .toList())
        .text("link", each -> Text.lower(each.getKey().link().name()))
        .text("pattern", each -> each.getKey().pattern().label())
        .number("least", 2, each -> each.getValue().getMin())
        .number("most", 2, each -> each.getValue().getMax())
        .build();
  }

  private static Plot plot(Machine.Key key, Curve curve) {
    List<Sample> all = curve.pieces().stream().flatMap(piece -> piece.samples().stream()).toList();
    int ranks = all.stream().mapToInt(Sample::ranks).max().orElseThrow();
    List<Plot.Mark> measured = new ArrayList<>();
    List<Plot.Mark> fitted = new ArrayList<>();
    for (Sample sample : all) {
      if (sample.ranks() == ranks && sample.bytes() > 0) {
        double bytes = (double) sample.bytes();
        measured.add(new Plot.Mark(bytes, sample.microseconds(), 0));
        fitted.add(new Plot.Mark(bytes, curve.microseconds(ranks, sample.bytes()), 0));
      }
    }
    List<Plot.Line> lines =
        List.of(
            new Plot.Line("measured on " + ranks + " ranks", false, measured),
            new Plot.Line("fit", true, fitted));
    return new Plot(key.toString(), key.toString(), "bytes", "microseconds", true, lines);
  }
}
