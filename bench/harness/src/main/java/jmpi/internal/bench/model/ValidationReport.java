package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import jmpi.internal.report.Document;
import jmpi.internal.report.Plot;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;

/**
 * Lays out predicted beside measured times.
 *
 * @param fitted the runs that gave the costs of work
 * @param costs the seconds of a unit of each kind of work
 */
record ValidationReport(
    Program program,
    Map<Demand, Trials.Times> measured,
    List<Demand> fitted,
    Map<String, Double> costs) {

  /** One kind of work in one run. */
  private record Part(Demand demand, String kind, double unitSeconds, double measured) {
    double predicted() {
      return demand.units(kind) * unitSeconds + demand.messageSeconds(kind);
    }
  }

  double errorPercent(Demand demand) {
    return 100 * (demand.seconds(costs) / times(demand).total() - 1);
  }

  private Trials.Times times(Demand demand) {
    return Objects.requireNonNull(measured.get(demand));
  }

  Document document(List<String> warnings) {
    List<Demand> demands = List.copyOf(measured.keySet());
    Table trials =
        Table.of(demands)
            .text("role", demand -> fitted.contains(demand) ? "fitted" : "left out")
            .number("size", 0, demand -> (double) demand.size())
            .number("ranks", 0, Demand::ranks)
            .measure("measured_seconds", 3, demand -> times(demand).total())
            .measure("predicted_seconds", 3, demand -> demand.seconds(costs))
            .number("error_percent", 1, this::errorPercent)
            .number("communication_percent", 1, d -> 100 * d.communication() / d.seconds(costs))
            .number("slowest_run_ratio", 2, d -> times(d).slowest() / times(d).total())
            .build();
    String title = "Predicted against measured: " + program.name();
    List<Document.Section> sections = new ArrayList<>();
    sections.add(new Document.Section(title, trials, List.of(), plots(demands)));
    Table kinds = kinds(demands);
    if (costs.size() > 1) {
      sections.add(new Document.Section("By kind of work", kinds));
    }
    List<String> all = new ArrayList<>(warnings);
    double unnamed = costs.getOrDefault(Kind.UNNAMED, 0.0);
    if (unnamed > 0) {
      all.addFirst(Text.format("One unit of work takes one core: --work-seconds %.4g", unnamed));
    }
    return new Document(
        "Validation", sections, List.of(), all, trials, Map.of("trials", trials, "kinds", kinds));
  }

  private Table kinds(List<Demand> demands) {
    List<Part> parts = new ArrayList<>();
    costs.forEach(
        (kind, seconds) -> {
          for (Demand demand : demands) {
            double timed = times(demand).byKind().getOrDefault(kind, Double.NaN);
            if (!fitted.contains(demand)) {
              parts.add(new Part(demand, kind, seconds, timed));
            }
          }
        });
    return Table.of(parts)
        .text("kind", Part::kind)
        .measure("nanoseconds_per_unit", 1, part -> part.unitSeconds * 1e9)
        .number("size", 0, part -> (double) part.demand.size())
        .measure("measured_seconds", 3, Part::measured)
        .measure("predicted_seconds", 3, Part::predicted)
        .build();
  }

  private List<Plot> plots(List<Demand> all) {
    int ranks = all.getLast().ranks();
    List<Demand> demands =
        all.stream()
            .filter(d -> d.ranks() == ranks && d.size() > 0 && d.seconds(costs) > 0)
            .toList();
    if (demands.size() < 2) {
      return List.of();
    }
    List<Plot.Line> lines =
        List.of(
            new Plot.Line("measured", false, marks(demands, demand -> times(demand).total())),
            new Plot.Line("predicted", true, marks(demands, demand -> demand.seconds(costs))));
    String title = program.label() + " on " + Text.count(ranks, "rank");
    return List.of(new Plot("validation", title, "size", "time (s)", true, lines));
  }

  private static List<Plot.Mark> marks(List<Demand> demands, ToDoubleFunction<Demand> seconds) {
    return demands.stream()
        .map(d -> new Plot.Mark((double) d.size(), seconds.applyAsDouble(d), 0))
        .toList();
  }
}
