package jmpi.internal.bench.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.output.Document;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.bench.output.Plot;
import jmpi.internal.bench.output.Table;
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
      description = "An operation such as allreduce, or a program's description.")
  String what = "";

  @Option(
      names = "--ranks",
      paramLabel = "N",
      split = ",",
      required = true,
      description = "The rank counts.")
  List<Integer> rankCounts = new ArrayList<>();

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
      description = "What one unit of a program's work takes; 'model validate' measures it.")
  @Nullable Double workSeconds;

  @Mixin ModelOption model = new ModelOption();
  @Mixin OutputOptions output = new OutputOptions();

  private record Prediction(long size, int ranks, int hosts, double work, double communication) {
    double seconds() {
      return work + communication;
    }
  }

  @Override
  public Integer call() throws IOException {
    output.protect(List.of(model.file));
    rankCounts.forEach(ranks -> BenchException.requireRange("--ranks", ranks, 1, 100_000_000));
    Program program = Program.named(what);
    if (sizes.isEmpty() && !program.isOperation()) {
      throw BenchException.badInput("a program needs a --size");
    }
    Machine machine = model.load();
    List<String> warnings = new ArrayList<>(machine.assumptions());
    int perHost =
        ranksPerHost != null
            ? ranksPerHost
            : machine.hasNetwork() ? machine.cores() : Integer.MAX_VALUE;
    BenchException.requireRange("--ranks-per-host", perHost, 1, Integer.MAX_VALUE);
    if (rankCounts.stream().anyMatch(ranks -> Math.min(ranks, perHost) > machine.cores())) {
      warnings.add(
          "A host is taken to have a core for each of its ranks, though the one measured has "
              + machine.cores()
              + (machine.hasNetwork() ? "." : ". No network was measured, so all ranks share it."));
    }
    List<Prediction> predictions = new ArrayList<>();
    for (long size : sizes.isEmpty() ? List.of(8L) : sizes.stream().distinct().toList()) {
      for (int ranks : rankCounts.stream().distinct().sorted().toList()) {
        double communication = program.communicationSeconds(machine, size, ranks, perHost);
        predictions.add(
            new Prediction(
                size,
                ranks,
                Math.ceilDiv(ranks, perHost),
                work(program, size, ranks),
                communication));
      }
    }
    output.write(document(program, predictions, warnings), commandLine());
    return 0;
  }

  private double work(Program program, long size, int ranks) {
    double units = program.work(size, ranks);
    if (units == 0) {
      return 0;
    }
    double seconds =
        Optional.ofNullable(workSeconds)
            .or(program::workSeconds)
            .orElseThrow(
                () ->
                    BenchException.badInput(
                        "%s does work, so give --work-seconds; 'model validate' measures it",
                        what));
    BenchException.requireRange("--work-seconds", seconds, 0, 1e9);
    return units * seconds;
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
