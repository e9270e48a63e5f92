package jmpi.internal.bench.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.LaunchOptions;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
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
  @Parameters(
      paramLabel = "WHAT",
      description = "An operation, a miniapp, or a program's description with a command.")
  String what = "";

  @Option(
      names = "--size",
      paramLabel = "N",
      split = ",",
      converter = SizeConverter.class,
      description = "The sizes to predict and then run (default: the description's).")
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
      description = "The fastest of so many runs counts (default: 3).")
  int repetitions = 3;

  @Option(
      names = "--tolerance",
      paramLabel = "PERCENT",
      description = "Exit with status 1 if a prediction misses by more (default: 15).")
  double tolerance = 15;

  @Option(
      names = "--alternate",
      description =
          "For a machine that drifts: time the nearest samples anew around each run, and predict"
              + " from those. The median error of the steady runs counts.")
  boolean alternate;

  @Mixin ModelOption model = new ModelOption();
  @Mixin LaunchOptions launch = new LaunchOptions();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    int ranksOfFit = fitRanks == null ? ranks : fitRanks;
    Ranges.require("--ranks", ranks, 1, 1_000_000);
    Ranges.require("--fit-ranks", ranksOfFit, 1, 1_000_000);
    Ranges.require("--repetitions", repetitions, 1, 1000);
    Ranges.require("--tolerance", tolerance, 0, 1e9);
    Program program = Program.named(what);
    output.protect(program.file().stream().toList());
    if (program.sizes(sizes, "sizes").isEmpty()) {
      throw CommandException.badInput("give the sizes to predict with --size");
    }
    Machine machine = model.load();
    Trials trials =
        new Trials(program, machine, Cluster.survey(launch.target(), this::tell), this::tell);
    List<Demand> leftOut =
        program.sizes(sizes, "sizes").stream().map(size -> trials.demand(size, ranks)).toList();
    Map<String, Double> costs = program.costs(machine, leftOut.getFirst().ranksPerHost());
    List<Demand> fitted = toFit(trials, leftOut, costs, ranksOfFit);

    Map<Demand, Trials.Times> measured =
        trials.measure(
            alternate ? fitted : Stream.concat(fitted.stream(), leftOut.stream()).toList(),
            repetitions);
    if (!fitted.isEmpty()) {
      Map<Demand, Trials.Times> seen = new LinkedHashMap<>(measured);
      seen.keySet().retainAll(fitted);
      costs.putAll(WorkFit.of(program, seen));
    }
    if (alternate) {
      measured.putAll(new Alternation(trials, costs).measure(leftOut, repetitions));
    }
    ValidationReport report = new ValidationReport(program, measured, fitted, costs);
    output.write(report.document(warnings(trials, Math.max(ranks, ranksOfFit))), commandLine());
    long misses =
        measured.keySet().stream()
            .filter(
                demand ->
                    !fitted.contains(demand) && Math.abs(report.errorPercent(demand)) > tolerance)
            .count();
    if (misses > 0) {
      throw CommandException.failed(
          "%s missed by more than %s%%", Text.count(misses, "prediction"), Text.plain(tolerance));
    }
    return 0;
  }

  /** The runs that give the costs of work; none if those are known, and the user names no size. */
  private List<Demand> toFit(
      Trials trials, List<Demand> leftOut, Map<String, Double> costs, int ranksOfFit) {
    if (fitSizes.isEmpty()
        && leftOut.stream().allMatch(demand -> demand.lacking(costs).isEmpty())) {
      return List.of();
    }
    List<Demand> fitted =
        trials.program().sizes(fitSizes, "fit-sizes").stream()
            .map(size -> trials.demand(size, ranksOfFit))
            .toList();
    if (fitted.isEmpty()) {
      throw CommandException.badInput("%s does work, so give --fit-size", what);
    }
    if (!Collections.disjoint(leftOut, fitted)) {
      throw CommandException.badInput("a size cannot be both fitted and predicted");
    }
    WorkFit.requireEnough(trials.program(), fitted);
    return fitted;
  }

  private List<String> warnings(Trials trials, int mostRanks) {
    List<String> warnings = new ArrayList<>();
    if (trials.ranksPerCore(mostRanks) > 1) {
      warnings.add(
          "There were more ranks than cores. Work is taken to share the cores evenly; the wait for a core is not modelled.");
    }
    String fittedWith = trials.machine().file().jmpirun();
    String ranWith = Text.shellWords(launch.target().words());
    if (!fittedWith.equals(ranWith)) {
      warnings.add(
          Text.format(
              "The model states the jmpirun options '%s', but these runs had '%s'.",
              fittedWith, ranWith));
    }
    return warnings;
  }
}
