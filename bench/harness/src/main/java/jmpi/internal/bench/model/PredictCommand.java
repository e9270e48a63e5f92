package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.report.Document;
import jmpi.internal.report.Plot;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench model predict}. */
@Command(name = "predict", description = "Predict an operation's or a described program's time.")
final class PredictCommand extends Subcommand {
  @Parameters(
      paramLabel = "WHAT",
      description = "An operation such as allreduce, a miniapp, or a program's description.")
  String what = "";

  @Option(
      names = "--ranks",
      paramLabel = "N",
      split = ",",
      required = true,
      description = "Rank counts and ranges, as in 2,4..8,16..1024:x2.")
  List<String> ranks = new ArrayList<>();

  @Option(
      names = "--size",
      paramLabel = "N",
      split = ",",
      converter = SizeConverter.class,
      description = "An operation's bytes (default: 8), or a program's n.")
  List<Long> sizes = new ArrayList<>();

  @Option(
      names = "--ranks-per-host",
      paramLabel = "N",
      description = "Default: a host's cores, or all ranks if the model has no network.")
  @Nullable Integer ranksPerHost;

  @Option(
      names = "--work-seconds",
      paramLabel = "S",
      description = "What one unit of a program's work takes, in phases that name no kind.")
  @Nullable Double workSeconds;

  @Mixin ModelOption model = new ModelOption();
  @Mixin OutputOptions output = new OutputOptions();

  private record Prediction(
      long size, int ranks, int hosts, double seconds, double communication) {}

  @Override
  public Integer call() {
    List<Integer> rankCounts = Ranges.rankCounts(ranks, 100_000_000);
    Program program = Program.named(what);
    output.protect(program.file().stream().toList());
    if (sizes.isEmpty() && !program.isOperation()) {
      throw CommandException.badInput("a program needs a --size");
    }
    Machine machine = model.load();
    List<String> warnings = new ArrayList<>(machine.assumptions());
    int perHost =
        ranksPerHost != null
            ? ranksPerHost
            : machine.hasNetwork() ? machine.cores() : Integer.MAX_VALUE;
    Ranges.require("--ranks-per-host", perHost, 1, Integer.MAX_VALUE);
    if (rankCounts.stream().anyMatch(count -> Math.min(count, perHost) > machine.cores())) {
      warnings.add(
          "A host is taken to have a core for each of its ranks, though the one measured has "
              + machine.cores()
              + (machine.hasNetwork() ? "." : ". No network was measured, so all ranks share it."));
    }
    List<Prediction> predictions = new ArrayList<>();
    for (long size : sizes.isEmpty() ? List.of(8L) : sizes.stream().distinct().toList()) {
      for (int count : rankCounts) {
        Demand demand = program.demand(machine, size, count, perHost, 1);
        double seconds = demand.seconds(costs(program, machine, demand));
        predictions.add(
            new Prediction(
                size, count, Math.ceilDiv(count, perHost), seconds, demand.communication()));
      }
    }
    output.write(document(program, predictions, warnings), commandLine());
    return 0;
  }

  private Map<String, Double> costs(Program program, Machine machine, Demand demand) {
    Map<String, Double> costs = program.costs(machine, demand.ranksPerHost());
    if (workSeconds != null) {
      Ranges.require("--work-seconds", workSeconds, 0, 1e9);
      costs.put(Kind.UNNAMED, workSeconds);
    }
    List<String> lacking = demand.lacking(costs);
    if (!lacking.isEmpty()) {
      throw CommandException.badInput(
          "the model has no cost for %s; %smeasure it by 'jmpibench model fit %s'",
          Text.list(lacking),
          lacking.contains(Kind.UNNAMED) ? "give --work-seconds, or " : "",
          what);
    }
    return costs;
  }

  private static Document document(
      Program program, List<Prediction> predictions, List<String> warnings) {
    Table.Builder<Prediction> columns =
        Table.of(predictions)
            .number("size", 0, prediction -> (double) prediction.size)
            .number("ranks", 0, Prediction::ranks)
            .number("hosts", 0, Prediction::hosts)
            .measure("predicted_seconds", 3, Prediction::seconds);
    if (!program.isOperation()) {
      columns.number(
          "predicted_communication_percent", 1, p -> 100 * p.communication / p.seconds());
    }
    Table table = columns.build();
    List<Plot.Line> lines = new ArrayList<>();
    for (long size : predictions.stream().map(Prediction::size).distinct().toList()) {
      List<Plot.Mark> marks =
          predictions.stream()
              .filter(p -> p.size == size && p.seconds() > 0)
              .map(p -> new Plot.Mark(p.ranks, p.seconds(), 0))
              .toList();
      if (marks.size() > 1) {
        lines.add(new Plot.Line("predicted at size " + size, false, marks));
      }
    }
    String title = Text.format("Predicted, not measured: %s", program.name());
    List<Plot> plots =
        lines.isEmpty()
            ? List.of()
            : List.of(new Plot("predicted", title, "ranks", "predicted time (s)", true, lines));
    return new Document(
        "Prediction",
        List.of(new Document.Section(title, table, List.of(), plots)),
        List.of(),
        warnings,
        table,
        Map.of("predictions", table));
  }
}
