package jmpi.internal.bench.peers;

import static jmpi.internal.bench.peers.Timings.OURS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.report.Document;
import jmpi.internal.report.Document.Section;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;
import org.apache.commons.math3.stat.StatUtils;

/** Lays out the timings: a table for each transport, and a plot for each size sweep. */
final class PeersReport {
  private static final int SIZES_FOR_A_PLOT = 3;

  private record Entry(Transport transport, Timings timings, Figure figure, String library) {
    double[] samples() {
      return timings.samples(library, figure);
    }
  }

  private PeersReport() {}

  static Document of(Map<Transport, Timings> all, String method, List<String> warnings) {
    List<Section> sections = new ArrayList<>();
    List<Entry> entries = new ArrayList<>();
    all.forEach(
        (transport, timings) -> {
          sections.add(section(transport, timings));
          for (Figure figure : timings.figures()) {
            timings.libraries().stream()
                .map(name -> new Entry(transport, timings, figure, name))
                .filter(entry -> entry.samples().length > 0)
                .forEach(entries::add);
          }
        });
    Table means =
        Table.of(List.copyOf(all.entrySet()))
            .text("transport", each -> each.getKey().label())
            .number("figures", 0, each -> (double) each.getValue().warmRatios().count())
            .number(
                "geomean",
                3,
                each -> StatUtils.geometricMean(each.getValue().warmRatios().toArray()))
            .number("worst", 3, each -> each.getValue().warmRatios().max().orElse(Double.NaN))
            .build();
    sections.add(new Section("Ratios of the warm figures", means));
    Table flat =
        Table.of(entries)
            .text("transport", entry -> entry.transport.label())
            .text("operation", entry -> entry.figure.operation())
            .number("bytes", 0, entry -> entry.figure.bytes())
            .text("library", Entry::library)
            .number("rounds", 0, entry -> entry.samples().length)
            .number("median", 4, entry -> entry.timings.median(entry.library, entry.figure))
            .number("min", 4, entry -> StatUtils.min(entry.samples()))
            .number("max", 4, entry -> StatUtils.max(entry.samples()))
            .number("ratio", 4, entry -> entry.timings.ratio(entry.library, entry.figure))
            .build();
    String definitions =
        "ratio is jmpi's time over the fastest native MPI's, so under 1 jmpi is faster. spread is the"
            + " range of jmpi's rounds in percent of their median.";
    return new Document(
        "jmpi beside native MPIs",
        sections,
        List.of(method, definitions),
        warnings,
        flat,
        Map.of("timings", flat, "means", means));
  }

  private static Section section(Transport transport, Timings timings) {
    Table.Builder<Figure> table = Table.of(timings.figures()).text("figure", Figure::name);
    for (String library : timings.libraries()) {
      table.number(library, 3, figure -> timings.median(library, figure));
    }
    table.number("ratio", 2, figure -> timings.ratio(OURS, figure));
    if (timings.libraries().contains(FiPingpong.NAME)) {
      table.number(
          "over " + FiPingpong.NAME,
          2,
          figure -> timings.median(OURS, figure) / timings.median(FiPingpong.NAME, figure));
    }
    table.number("spread", 0, figure -> spread(timings, figure));
    return new Section(
        "Microseconds over " + transport.label(),
        table.build(),
        List.of(),
        plots(transport, timings));
  }

  private static double spread(Timings timings, Figure figure) {
    double[] samples = timings.samples(OURS, figure);
    double range = StatUtils.max(samples) - StatUtils.min(samples);
    return samples.length > 1 ? 100 * range / timings.median(OURS, figure) : Double.NaN;
  }

  private static List<Plot> plots(Transport transport, Timings timings) {
    List<Plot> plots = new ArrayList<>();
    for (String operation : timings.figures().stream().map(Figure::operation).distinct().toList()) {
      List<Figure> sweep =
          timings.figures().stream()
              .filter(f -> f.operation().equals(operation) && f.bytes() > 0)
              .toList();
      if (sweep.size() >= SIZES_FOR_A_PLOT) {
        List<Plot.Line> lines =
            timings.libraries().stream().map(library -> line(timings, library, sweep)).toList();
        String title = Text.format("%s over %s", operation, transport.label());
        plots.add(new Plot(title, title, "bytes", "microseconds", true, lines));
      }
    }
    return plots;
  }

  private static Plot.Line line(Timings timings, String library, List<Figure> sweep) {
    List<Plot.Mark> marks =
        sweep.stream()
            .map(figure -> new Plot.Mark(figure.bytes(), timings.median(library, figure), 0))
            .filter(mark -> mark.y() > 0)
            .toList();
    return new Plot.Line(library, false, marks);
  }
}
