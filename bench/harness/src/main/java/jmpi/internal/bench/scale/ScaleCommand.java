package jmpi.internal.bench.scale;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Target;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.report.Report;
import jmpi.internal.bench.results.ResultsOptions;
import jmpi.internal.bench.results.ResultsWriter;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.report.TerminalText;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench scale}. */
@Command(name = "scale", description = "Time the miniapps, or any command, at several rank counts.")
public final class ScaleCommand extends Subcommand {
  @Option(
      names = "--study",
      paramLabel = "FILE",
      description =
          "A study file, or eight-nodes or resnet-cifar10, which ship. Flags override it.")
  @Nullable Path studyFile;

  @Mixin StudyOptions options = new StudyOptions();

  @Option(
      names = "--size",
      paramLabel = "NxNxN",
      description = "The whole problem in strong scaling, and a rank's share in weak.")
  @Nullable String size;

  @Option(
      names = "--argument",
      paramLabel = "WORD",
      description = "One more word for the miniapps' own options. Repeatable.")
  List<String> arguments = new ArrayList<>();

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
    Optional<StudyFile> file = studyFile();
    file.ifPresent(each -> each.fillIn(commandLine().getParseResult()));
    options.validate();
    boolean fitsMachine =
        file.isEmpty() && size == null && options.scale == null && options.ranks.isEmpty();
    Study study =
        Study.of(
            recipes(file.map(StudyFile::recipes).orElse(List.of())), environments(file), options);
    try (Sites sites = new Sites(options, dryRun, this::tell)) {
      Plan plan = Plan.of(study, sites, options, fitsMachine);
      if (dryRun) {
        plan.describe().forEach(commandLine().getOut()::println);
      } else {
        run(plan);
      }
    }
    return 0;
  }

  private void run(Plan plan) throws IOException {
    Path file = options.results.file("scale");
    try (ResultsWriter writer = ResultsWriter.open(file, this::tell)) {
      StudyRun run = new StudyRun(plan, file, writer, this::tell);
      int failures = run.complete(options.results.repetitions());
      commandLine().getOut().print(TerminalText.render(Report.of(run.runsOfPlan(), List.of())));
      commandLine().getOut().flush();
      tell(
          Text.format(
              "The results are in %s; for plots: jmpibench report %s --out report.html",
              file, Text.shellWords(List.of(file.toString()))));
      if (failures > 0) {
        throw CommandException.failed(
            "%s failed; the same command tries again", Text.count(failures, "run"));
      }
    }
  }

  private Optional<StudyFile> studyFile() {
    if (studyFile == null
        && command.size() == 1
        && Text.lower(command.getFirst()).endsWith(".toml")) {
      studyFile = Path.of(command.removeFirst());
    }
    return Optional.ofNullable(studyFile).map(StudyFile::read);
  }

  /** The study file's, or the one of them that --environment names; or else the flags' own. */
  private List<Environment> environments(Optional<StudyFile> file) {
    Target target = options.launch.target();
    Optional<String> label = options.results.environment();
    Environment common = new Environment(label.orElse(target.label()), target, options.cold);
    List<Environment> defined = file.map(each -> each.environments(common)).orElse(List.of());
    if (defined.isEmpty()) {
      return List.of(common);
    }
    return label.isEmpty()
        ? defined
        : List.of(pick("environment", label.get(), defined, Environment::label));
  }

  private List<Recipe> recipes(List<Recipe> defined) {
    if (command.isEmpty()) {
      if (name != null || pattern != null || expect != null) {
        throw CommandException.badInput("--name, --pattern and --expect need a command after --");
      }
      return select(defined).stream().map(this::withFlags).toList();
    }
    if (commandLine().getParseResult().hasMatchedOption("--apps")) {
      throw CommandException.badInput(
          "give --apps or a command (%s), not both", command.getFirst());
    }
    String typed = name != null ? name : command.getFirst().replaceFirst(".*[/\\\\]", "");
    String label = ResultsOptions.label("--name", typed);
    return List.of(withFlags(new Recipe(label, values -> commandWorkload(label, values))));
  }

  private List<Recipe> select(List<Recipe> defined) {
    if (options.apps.isEmpty() || options.apps.equals(List.of("all"))) {
      return defined.isEmpty() ? Miniapp.USUAL.stream().map(Recipe::of).toList() : defined;
    }
    List<Recipe> known =
        Stream.concat(defined.stream(), Stream.of(Miniapp.values()).map(Recipe::of)).toList();
    return options.apps.stream()
        .map(app -> pick("application", app, known, Recipe::name))
        .distinct()
        .toList();
  }

  private static <T> T pick(String kind, String wanted, List<T> known, Function<T, String> name) {
    return known.stream()
        .filter(
            each ->
                TomlSection.canonical(name.apply(each))
                    .equals(TomlSection.canonical(wanted.strip())))
        .findFirst()
        .orElseThrow(
            () ->
                CommandException.badInput(
                    "unknown %s '%s'; there are %s",
                    kind, wanted, Text.list(known.stream().map(name).distinct().toList())));
  }

  private Recipe withFlags(Recipe recipe) {
    boolean growsAsFlagged = commandLine().getParseResult().hasMatchedOption("--grow");
    return new Recipe(
        recipe.name(),
        values -> {
          Workload workload = recipe.filling().apply(values);
          Sizes sizes = workload.sizes();
          if (size != null) {
            sizes = sizes.withBoth(Size.parse(values.apply(size)));
          }
          if (growsAsFlagged || sizes.growth().isEmpty()) {
            sizes = new Sizes(sizes.byMode(), Axis.parse(options.grow));
          }
          return workload.with(sizes, arguments.stream().map(values).toList());
        });
  }

  private Workload commandWorkload(String label, UnaryOperator<String> values) {
    TimedCommand timed =
        new TimedCommand(
            command.stream().map(values).toList(),
            Optional.ofNullable(pattern).map(values).map(TimedCommand::secondsRegex),
            Optional.ofNullable(expect).map(values).map(TimedCommand::regex));
    return new CommandWorkload(label, timed, Sizes.NONE);
  }
}
