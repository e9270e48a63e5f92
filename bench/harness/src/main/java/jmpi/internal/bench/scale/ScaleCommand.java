package jmpi.internal.bench.scale;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Jmpirun;
import jmpi.internal.bench.launch.Scratch;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.output.TerminalText;
import jmpi.internal.bench.report.Report;
import jmpi.internal.bench.results.ResultsOptions;
import jmpi.internal.bench.results.ResultsWriter;
import jmpi.internal.bench.results.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench scale}. */
@Command(name = "scale", description = "Time the miniapps, or any command, at several rank counts.")
public final class ScaleCommand extends Subcommand {
  /** A shorter run on one rank says more of the JIT compiler than of scaling. */
  private static final double WARM_SECONDS = 3;

  @Option(
      names = "--study",
      paramLabel = "FILE",
      description = "A study file, or eight-nodes for the one that ships. Flags override it.")
  @Nullable Path studyFile;

  @Mixin StudyOptions options = new StudyOptions();

  @Option(
      names = "--size",
      paramLabel = "NxNxN",
      description = "The whole problem in strong scaling, and a rank's share in weak.")
  @Nullable String size;

  @Option(names = "--dry-run", description = "Print each point and its command, and run nothing.")
  boolean dryRun;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What to call COMMAND in the results.")
  @Nullable String name;

  @Option(
      names = "--pattern",
      paramLabel = "REGEX",
      description = "Its first group is COMMAND's time in seconds (default: the wall clock).")
  @Nullable String pattern;

  @Option(
      names = "--expect",
      paramLabel = "REGEX",
      description = "A run of COMMAND has failed unless a line of its output matches this.")
  @Nullable String expect;

  @Parameters(
      paramLabel = "COMMAND",
      description =
          "After --, a program for jmpirun, or a whole command with {ranks} in it. {size}, {nx},"
              + " {ny}, {nz}, {mode} and {hostfile} are filled in too.")
  List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    List<Workload> workloads = workloads();
    options.validate();
    options.results.defaultTo(options.launch.environment());
    Jmpirun jmpirun = options.launch.jmpirun(this::tell);
    if (options.communication) {
      if (jmpirun.cluster().isPresent()) {
        throw BenchException.badInput("--communication cannot fetch profiles from an MpiCluster");
      }
      workloads.forEach(each -> requireOurLauncher(each, "--communication cannot profile"));
    }
    if (options.launch.hasContainer()) {
      workloads.forEach(each -> requireOurLauncher(each, "--container cannot hold"));
    }
    Duration limit = Duration.ofSeconds(options.timeout);
    Optional<Path> hostfile = options.launch.hostfile();
    if (dryRun) {
      printPlan(
          plan(workloads, new Site(jmpirun, hostfile, Optional.empty(), limit), Optional.empty()));
      return 0;
    }
    Cluster cluster = Cluster.survey(jmpirun);
    Path file = options.results.file("scale");
    try (Scratch scratch = new Scratch();
        Scratch profiles = new Scratch()) {
      Optional<MpiShare> share =
          Optional.of(new MpiShare(profiles.folder())).filter(_ -> options.communication);
      Jmpirun launcher = share.map(each -> each.profiling(jmpirun)).orElse(jmpirun);
      Optional<Path> emptyFolder =
          Optional.of(scratch.folder()).filter(_ -> cluster.isThisMachine());
      Plan plan =
          plan(workloads, new Site(launcher, hostfile, emptyFolder, limit), Optional.of(cluster));
      try (ResultsWriter writer = ResultsWriter.open(file, options.communication, this::tell)) {
        StudyRun run = new StudyRun(plan, cluster, writer, share, this::tell);
        int failures = run.complete(options.results.repetitions());
        commandLine().getOut().print(TerminalText.render(Report.of(run.runsOfPlan(), List.of())));
        commandLine().getOut().flush();
        if (run.runsOfPlan().stream().anyMatch(ScaleCommand::isMostlyWarmUp)) {
          tell(
              "Much of a run this short is JIT compilation, which every rank repeats. For figures to quote, take a larger --scale, such as 30.");
        }
        tell(
            "The results are in "
                + file
                + "; for plots: jmpibench report "
                + file
                + " --out report.html");
        if (failures > 0) {
          throw BenchException.failed(
              "%s failed; the same command tries again", Text.count(failures, "run"));
        }
      }
    }
    return 0;
  }

  private static void requireOurLauncher(Workload workload, String refusal) {
    if (workload instanceof CommandWorkload own && own.command().mentions("ranks")) {
      throw BenchException.badInput(
          "%s %s, which starts its own ranks; give a program for jmpirun, without {ranks}",
          refusal, own.name());
    }
  }

  private static boolean isMostlyWarmUp(Run run) {
    return run.point().ranks() == 1
        && run.seconds() < WARM_SECONDS
        && Miniapp.named(run.point().app()).isPresent();
  }

  /** Asks the hosts only if the plan depends on them, so that a dry run can be made anywhere. */
  private Plan plan(List<Workload> workloads, Site site, Optional<Cluster> surveyed) {
    List<Integer> ranks = options.ranks.stream().distinct().sorted().toList();
    double scale = 1;
    if (ranks.isEmpty()) {
      Cluster cluster = surveyed.orElseGet(() -> Cluster.survey(site.jmpirun()));
      ranks = Plan.usualRanks(cluster.capacity());
      if (studyFile == null && size == null) {
        scale = Plan.usualScale(cluster.hosts(), ranks.size());
      }
    }
    return Plan.of(workloads, options, ranks, options.scale == null ? scale : options.scale, site);
  }

  private void printPlan(Plan plan) {
    for (Plan.Entry entry : plan.entries()) {
      commandLine()
          .getOut()
          .println(entry.point().describe() + ": " + String.join(" ", entry.job().command()));
    }
  }

  private List<Workload> workloads() throws IOException {
    if (studyFile == null
        && command.size() == 1
        && Text.lower(command.getFirst()).endsWith(".toml")) {
      studyFile = Path.of(command.removeFirst());
    }
    List<Workload> defined = new ArrayList<>();
    if (studyFile != null) {
      StudyFile study = StudyFile.read(studyFile);
      study.fillIn(commandLine().getParseResult());
      defined.addAll(study.workloads());
    }
    if (!command.isEmpty()) {
      if (commandLine().getParseResult().hasMatchedOption("--apps")) {
        throw BenchException.badInput(
            "give --apps or a command (%s), not both", command.getFirst());
      }
      return List.of(commandWorkload());
    }
    if (name != null || pattern != null || expect != null) {
      throw BenchException.badInput("--name, --pattern and --expect need a command after --");
    }
    return select(defined).stream().map(this::resized).toList();
  }

  private List<Workload> select(List<Workload> defined) {
    List<Workload> bundled =
        Arrays.stream(Miniapp.values()).<Workload>map(MiniappWorkload::standard).toList();
    if (options.apps.isEmpty() || options.apps.equals(List.of("all"))) {
      return defined.isEmpty() ? bundled : defined;
    }
    List<Workload> known = Stream.concat(defined.stream(), bundled.stream()).toList();
    List<String> names = known.stream().map(Workload::name).toList();
    List<Workload> selected = new ArrayList<>();
    for (String app : options.apps) {
      int index = names.indexOf(Text.lower(app.strip()).replace('_', '-'));
      if (index < 0) {
        throw BenchException.badInput(
            "unknown application '%s'; there are %s",
            app, Text.list(names.stream().distinct().toList()));
      }
      selected.add(known.get(index));
    }
    return selected.stream().distinct().toList();
  }

  private Workload resized(Workload workload) {
    if (size == null) {
      return workload;
    }
    return workload instanceof CommandWorkload own
        ? new CommandWorkload(own.name(), own.command(), sizes())
        : ((MiniappWorkload) workload).withSize(Size.parse(size));
  }

  private Map<Mode, Size> sizes() {
    return size == null
        ? Map.of()
        : Map.of(Mode.STRONG, Size.parse(size), Mode.WEAK, Size.parse(size));
  }

  private Workload commandWorkload() {
    TimedCommand timed =
        new TimedCommand(
            command,
            Optional.ofNullable(pattern).map(TimedCommand::secondsRegex),
            Optional.ofNullable(expect).map(TimedCommand::regex));
    String label = name != null ? name : command.getFirst().replaceFirst(".*[/\\\\]", "");
    return new CommandWorkload(ResultsOptions.label("--name", label), timed, sizes());
  }
}
