package jmpi.internal.bench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.LaunchOptions;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.output.Document;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.bench.output.Table;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench model validate}. */
@Command(
    name = "validate",
    description = "Hold predictions against real runs that the fit never saw.")
final class ValidateCommand extends Subcommand {
  private static final Duration LIMIT = Duration.ofHours(1);

  @Parameters(
      paramLabel = "WHAT",
      description = "An operation, or a program's description with a command.")
  String what = "";

  @Option(
      names = "--size",
      paramLabel = "N",
      split = ",",
      required = true,
      converter = SizeConverter.class,
      description = "The sizes to predict and then run.")
  List<Long> sizes = new ArrayList<>();

  @Option(names = "--ranks", paramLabel = "N", description = "Their rank count (default: 2).")
  int ranks = 2;

  @Option(
      names = "--fit-size",
      paramLabel = "N",
      split = ",",
      converter = SizeConverter.class,
      description = "Other sizes, whose runs tell what a unit of the program's work takes.")
  List<Long> fitSizes = new ArrayList<>();

  @Option(
      names = "--fit-ranks",
      paramLabel = "N",
      description = "Their rank count (default: --ranks).")
  @Nullable Integer fitRanks;

  @Option(
      names = "--repetitions",
      paramLabel = "N",
      description = "The median of so many runs counts (default: 3).")
  int repetitions = 3;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      description = "Exit with status 1 if a prediction misses by more (default: 15).")
  double tolerance = 15;

  @Mixin ModelOption model = new ModelOption();
  @Mixin LaunchOptions launch = new LaunchOptions();
  @Mixin OutputOptions output = new OutputOptions();

  /** A run, with what the model knows of it. Ranks that share a core each take longer to work. */
  private record Trial(
      boolean fitted,
      long size,
      int ranks,
      double work,
      double communication,
      double ranksPerCore) {
    double predicted(double workSeconds) {
      return work * ranksPerCore * workSeconds + communication;
    }
  }

  private record Verdict(Trial trial, double predicted, double measured) {
    double errorPercent() {
      return 100 * (predicted / measured - 1);
    }
  }

  @Override
  public Integer call() throws IOException {
    output.protect(List.of(model.file));
    int ranksOfFit = fitRanks == null ? ranks : fitRanks;
    BenchException.requireRange("--ranks", ranks, 1, 1_000_000);
    BenchException.requireRange("--fit-ranks", ranksOfFit, 1, 1_000_000);
    BenchException.requireRange("--repetitions", repetitions, 1, 1000);
    BenchException.requireRange("--tolerance", tolerance, 0, 1e9);
    if (ranksOfFit == ranks && !Collections.disjoint(sizes, fitSizes)) {
      throw BenchException.badInput("a size cannot be both fitted and predicted");
    }
    Program program = Program.named(what);
    if (fitSizes.isEmpty()
        && program.workSeconds().isEmpty()
        && program.work(sizes.getFirst(), ranks) > 0) {
      throw BenchException.badInput("%s does work, so give --fit-size", what);
    }
    Machine machine = model.load();
    Cluster cluster = Cluster.survey(launch.target(), this::tell);
    List<Trial> trials =
        Stream.concat(
                trials(program, machine, cluster, true, fitSizes, ranksOfFit),
                trials(program, machine, cluster, false, sizes, ranks))
            .toList();
    Map<Trial, Double> measured = measure(program, cluster, trials);
    double workSeconds = fitSizes.isEmpty() ? program.workSeconds().orElse(0.0) : fitWork(measured);
    List<Verdict> verdicts = new ArrayList<>();
    measured.forEach(
        (trial, seconds) ->
            verdicts.add(new Verdict(trial, trial.predicted(workSeconds), seconds)));
    output.write(document(verdicts, workSeconds), commandLine());
    long misses =
        verdicts.stream()
            .filter(v -> !v.trial.fitted && Math.abs(v.errorPercent()) > tolerance)
            .count();
    if (misses > 0) {
      throw BenchException.failed(
          "%s missed by more than %s%%", Text.count(misses, "prediction"), Text.plain(tolerance));
    }
    return 0;
  }

  private static Stream<Trial> trials(
      Program program,
      Machine machine,
      Cluster cluster,
      boolean fitted,
      List<Long> sizes,
      int ranks) {
    Map<Cluster.Host, Long> placement = cluster.ranksByHost(ranks);
    int perHost = Collections.max(placement.values()).intValue();
    double ranksPerCore =
        placement.entrySet().stream()
            .mapToDouble(host -> (double) host.getValue() / host.getKey().cores())
            .reduce(1, Math::max);
    return sizes.stream()
        .distinct()
        .map(
            size ->
                new Trial(
                    fitted,
                    size,
                    ranks,
                    program.work(size, ranks),
                    program.communicationSeconds(machine, size, ranks, perHost),
                    ranksPerCore));
  }

  /** Each trial's median seconds, over repetitions that take turns. */
  private Map<Trial, Double> measure(Program program, Cluster cluster, List<Trial> trials) {
    Map<Trial, DescriptiveStatistics> times = new LinkedHashMap<>();
    for (int repetition = 1; repetition <= repetitions; repetition++) {
      tell(Text.format("Repetition %d of %d", repetition, repetitions));
      for (Trial trial : trials) {
        double seconds =
            program.isOperation()
                ? timeOperation(cluster, trial)
                : timeProgram(program.command(), cluster, trial);
        times.computeIfAbsent(trial, _ -> new DescriptiveStatistics()).addValue(seconds);
      }
    }
    Map<Trial, Double> medians = new LinkedHashMap<>();
    times.forEach((trial, seconds) -> medians.put(trial, seconds.getPercentile(50)));
    return medians;
  }

  private double timeOperation(Cluster cluster, Trial trial) {
    List<String> command =
        cluster
            .jmpirun()
            .command(
                List.of("-np", Integer.toString(trial.ranks)),
                List.of("micro", "--warm-up=1", what + "_" + trial.size));
    return Figure.parse(new Invocation(command, LIMIT).linesOrFail("micro"))
            .values()
            .iterator()
            .next()
        * 1e-6;
  }

  /** The command runs in the description's folder, so that it can name files beside it. */
  private double timeProgram(TimedCommand command, Cluster cluster, Trial trial) {
    List<String> line =
        command.line(cluster.jmpirun(), trial.ranks, Map.of("size", Long.toString(trial.size)));
    Path folder = Path.of(what).toAbsolutePath().resolveSibling(".").normalize();
    Invocation.Outcome outcome =
        command.time(new Invocation(line, Map.of(), folder, LIMIT), _ -> {}).outcome();
    if (!outcome.succeeded()) {
      throw BenchException.failed("%s failed at size %d: %s", what, trial.size, outcome.failure());
    }
    return outcome.seconds();
  }

  /** The seconds of a unit of work that make the fitted runs' relative errors least. */
  private static double fitWork(Map<Trial, Double> measured) {
    double products = 0;
    double squares = 0;
    for (Map.Entry<Trial, Double> run : measured.entrySet()) {
      Trial trial = run.getKey();
      if (trial.fitted) {
        double work = trial.work * trial.ranksPerCore / run.getValue();
        products += work * (1 - trial.communication / run.getValue());
        squares += work * work;
      }
    }
    return squares > 0 ? Math.max(0, products / squares) : 0;
  }

  private Document document(List<Verdict> verdicts, double workSeconds) {
    Table table =
        Table.of(verdicts)
            .text("role", verdict -> verdict.trial.fitted ? "fitted" : "left out")
            .number("size", 0, verdict -> (double) verdict.trial.size)
            .number("ranks", 0, verdict -> verdict.trial.ranks)
            .measure("measured_seconds", 3, Verdict::measured)
            .measure("predicted_seconds", 3, Verdict::predicted)
            .number("error_percent", 1, Verdict::errorPercent)
            .number("communication_percent", 1, v -> 100 * v.trial.communication / v.predicted)
            .build();
    List<String> warnings = new ArrayList<>();
    if (workSeconds > 0) {
      warnings.add(
          Text.format("One unit of work takes one core: --work-seconds %.4g", workSeconds));
    }
    if (verdicts.stream().anyMatch(verdict -> verdict.trial.ranksPerCore > 1)) {
      warnings.add(
          "There were more ranks than cores. Work is taken to share the cores evenly; the wait for a core is not modelled.");
    }
    return new Document(
        "Validation",
        List.of(new Document.Section("Predicted against measured: " + what, table)),
        List.of(),
        warnings,
        table,
        Map.of("trials", table));
  }
}
