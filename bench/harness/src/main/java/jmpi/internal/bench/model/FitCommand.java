package jmpi.internal.bench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.LaunchOptions;
import jmpi.internal.bench.model.Sample.Pattern;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench model fit}. */
@Command(
    name = "fit",
    description =
        "Time messages unless the model's file is there already, time any programs' work, and print the fit.")
final class FitCommand extends Subcommand {
  @Parameters(
      paramLabel = "PROGRAM",
      description = "Also measure the work of these miniapps or described programs.")
  List<String> programNames = new ArrayList<>();

  @Mixin ModelOption model = new ModelOption();

  @Option(names = "--again", description = "Time the messages anew, and replace their samples.")
  boolean again;

  @Option(
      names = "--sizes",
      paramLabel = "MIN:MAX[:FACTOR]",
      description = "The message sizes (default: 8:8M:2).")
  String sizes = "8:8M";

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Time for each sample (default: 0.05).")
  double seconds = Sampler.USUAL_SECONDS;

  @Option(
      names = "--collectives",
      paramLabel = "NAME",
      split = ",",
      description = "The collectives to time beside the patterns, or none (default: all).")
  List<String> collectives = new ArrayList<>();

  @Option(
      names = "--repetitions",
      paramLabel = "N",
      description = "The fastest of so many jobs counts (default: 3).")
  int repetitions = 3;

  @Option(
      names = "--fit-size",
      paramLabel = "N",
      split = ",",
      converter = SizeConverter.class,
      description = "The sizes at which to run a PROGRAM (default: its description's).")
  List<Long> fitSizes = new ArrayList<>();

  @Option(
      names = "--fit-ranks",
      paramLabel = "N",
      split = ",",
      description = "The rank counts at which to run it (default: a host's cores).")
  List<String> fitRanks = new ArrayList<>();

  @Mixin LaunchOptions launch = new LaunchOptions();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    Ranges.require("--seconds", seconds, 0.001, 60);
    Ranges.require("--repetitions", repetitions, 1, 1000);
    List<Integer> rankCounts = Ranges.rankCounts(fitRanks, 1_000_000);
    List<Program> programs = programNames.stream().map(this::measurable).toList();
    // Reading first also keeps --again from replacing a file of another kind.
    Optional<SampleFile> stored =
        Optional.of(model.file).filter(Files::exists).map(SampleFile::read);
    if (stored.isPresent() && !again && programs.isEmpty()) {
      tell("Fitting the samples in " + model.file + "; --again measures anew.");
    } else {
      Cluster cluster = Cluster.survey(launch.target(), this::tell);
      String options = Text.shellWords(cluster.target().words());
      Optional<SampleFile> alike = stored.filter(file -> file.jmpirun().equals(options));
      if (stored.isEmpty() || again) {
        timeMessages(cluster, alike.map(SampleFile::work).orElse(List.of())).write(model.file);
      } else if (alike.isEmpty()) {
        throw CommandException.badInput(
            "%s was measured with the jmpirun options '%s', not '%s'; use another --model, or --again to replace all of it",
            model.file, stored.get().jmpirun(), options);
      }
      for (Program program : programs) {
        measureWork(program, cluster, rankCounts);
      }
      tell("The samples are in " + model.file + ".");
    }
    output.write(FitReport.of(model.load()), commandLine());
    return 0;
  }

  private Program measurable(String name) {
    Program program = Program.named(name);
    if (program.isOperation() || program.sizes(fitSizes, "fit-sizes").isEmpty()) {
      throw CommandException.badInput(
          "to measure work, give a program and a --fit-size; not only %s", name);
    }
    program.command();
    output.protect(program.file().stream().toList());
    return program;
  }

  private SampleFile timeMessages(Cluster cluster, List<WorkCost> work) {
    Sampler sampler = new Sampler(cluster, seconds, this::tell);
    return new SampleFile(
        sampler.fastest(sampler.plan(patterns(), messageSizes()), repetitions),
        work,
        cluster.hosts().getFirst().cores(),
        Text.shellWords(cluster.target().words()));
  }

  private void measureWork(Program program, Cluster cluster, List<Integer> rankCounts)
      throws IOException {
    Machine machine = model.load();
    if (machine.file().work().stream().anyMatch(cost -> cost.isOf(program.label()))) {
      tell(
          model.file
              + " has costs under the name "
              + program.label()
              + "; the new ones replace them.");
    }
    Trials trials = new Trials(program, machine, cluster, this::tell);
    List<WorkCost> costs = new ArrayList<>();
    for (int ranks : rankCounts.isEmpty() ? List.of(machine.cores()) : rankCounts) {
      List<Demand> demands =
          program.sizes(fitSizes, "fit-sizes").stream()
              .map(size -> trials.demand(size, ranks))
              .toList();
      WorkFit.requireEnough(program, demands);
      int perHost = demands.getFirst().ranksPerHost();
      costs.removeIf(cost -> cost.ranksPerHost() == perHost);
      WorkFit.of(program, trials.measure(demands, repetitions))
          .forEach((kind, cost) -> costs.add(new WorkCost(program.label(), kind, perHost, cost)));
    }
    machine.file().with(costs).write(model.file);
  }

  private List<Pattern> patterns() {
    List<String> wanted = collectives.stream().map(Text::lower).toList();
    List<String> known =
        Stream.of(Pattern.values()).filter(Pattern::isCollective).map(Pattern::label).toList();
    if (!known.containsAll(wanted) && !wanted.equals(List.of("none"))) {
      throw CommandException.badInput("--collectives takes none, or some of %s", Text.list(known));
    }
    return Stream.of(Pattern.values())
        .filter(each -> !each.isCollective() || wanted.isEmpty() || wanted.contains(each.label()))
        .toList();
  }

  private List<Long> messageSizes() {
    List<Long> parts = Stream.of(sizes.split(":", -1)).map(SizeConverter::parse).toList();
    long factor = parts.size() == 3 ? parts.getLast() : 2;
    if (parts.size() < 2
        || parts.size() > 3
        || factor < 2
        || factor > 1 << 30
        || parts.get(1) > 1 << 30) {
      throw CommandException.badInput(
          "--sizes takes MIN:MAX or MIN:MAX:FACTOR up to 1G, not '%s'", sizes);
    }
    List<Long> all =
        Stream.iterate(
                parts.getFirst(), size -> size <= parts.get(1), size -> Math.max(1, size * factor))
            .toList();
    if (all.stream().filter(size -> size % Double.BYTES == 0).count() < 2) {
      throw CommandException.badInput(
          "--sizes must give at least two multiples of 8, and '%s' does not", sizes);
    }
    return all;
  }
}
