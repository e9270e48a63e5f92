package jmpi.internal.bench.scale;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.bench.launch.Target;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.results.ResultsOptions;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * A study in TOML: the flags of {@link StudyOptions} at the top, then a table for each workload,
 * and one for each environment.
 */
record StudyFile(TomlSection top) {
  private static final String ENVIRONMENT = "environment";

  /** Reads a file, or else the shipped study of that name. */
  static StudyFile read(Path file) {
    String text =
        BenchFiles.readOrShipped(file, StudyFile.class).orElseGet(() -> BenchFiles.read(file));
    StudyFile study = new StudyFile(BenchFiles.toml(file.toString(), text));
    if (study.top.keys().isEmpty()) {
      throw CommandException.badInput("%s sets nothing", file);
    }
    return study;
  }

  /** Sets each option that the file has and the command line lacks. */
  void fillIn(ParseResult given) {
    for (String key : top.keys()) {
      if (top.section(key).isEmpty() && !(key.equals(ENVIRONMENT) && top.hasSections(key))) {
        OptionSpec read = parseAlone(key);
        if (!given.hasMatchedOption(read.longestName())) {
          given.commandSpec().findOption(read.longestName()).setValue(read.getValue());
        }
      }
    }
  }

  /** Reads one key as its flag would be read, so that a fault can be given its line. */
  private OptionSpec parseAlone(String key) {
    StudyOptions options = new StudyOptions();
    CommandLine parser = new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true);
    OptionSpec option = parser.getCommandSpec().findOption("--" + key);
    if (option == null || key.startsWith("-")) {
      throw top.problem(key, "unknown key " + key);
    }
    String[] flags =
        top.words(key).stream().map(word -> "--" + key + "=" + word).toArray(String[]::new);
    try {
      parser.parseArgs(flags);
      options.validate();
    } catch (ParameterException | CommandException e) {
      throw top.problem(key, String.valueOf(e.getMessage()));
    }
    return option;
  }

  List<Recipe> recipes() {
    List<Recipe> recipes = new ArrayList<>();
    for (String key : top.keys()) {
      String name = top.asTyped(key);
      top.section(key)
          .map(table -> new Recipe(name, values -> workload(name, table.filledBy(values))))
          .ifPresent(recipes::add);
    }
    return recipes;
  }

  /** The environments that take turns, each completed from the common one. */
  List<Environment> environments(Environment common) {
    if (!top.hasSections(ENVIRONMENT)) {
      return List.of();
    }
    Map<String, Environment> environments = new LinkedHashMap<>();
    for (TomlSection table : top.sections(ENVIRONMENT)) {
      Environment environment = environment(table, common);
      if (environments.put(Text.key(environment.label()), environment) != null) {
        throw table.problem("name", "two environments are named " + environment.label());
      }
    }
    return List.copyOf(environments.values());
  }

  private static Environment environment(TomlSection table, Environment common) {
    table.allowOnly(
        List.of(
            "name",
            "hostfile",
            "jmpirun",
            "container",
            "mpicluster",
            "namespace",
            "kubeconfig",
            "cold"));
    Target target =
        new Target(
                table.text("hostfile").orElse(""),
                table.words("jmpirun"),
                table.text("container").orElse(""),
                table.text("mpicluster").orElse(""),
                table.text("namespace").orElse(""),
                table.text("kubeconfig").orElse(""))
            .over(common.target());
    return new Environment(
        table.parsed("name", text -> ResultsOptions.label("a name", text)).orElse(target.label()),
        target,
        table.parsed("cold", StudyFile::truth).orElse(common.cold()));
  }

  private static boolean truth(String text) {
    if (!text.matches("(?i)true|false")) {
      throw CommandException.badInput("write true or false, not %s", text);
    }
    return Boolean.parseBoolean(text);
  }

  private static Workload workload(String name, TomlSection table) {
    Optional<Miniapp> bundled = Miniapp.named(name);
    if (bundled.isPresent() && table.words("command").isEmpty()) {
      return miniapp(bundled.get(), table);
    }
    if (table.words("command").size() == 1 && table.words("command").getFirst().contains(" {")) {
      throw table.problem("command", "write the command as a list of words: [\"a\", \"b\"]");
    }
    if (table.words("command").isEmpty()) {
      throw table.problem("command", name + " is no bundled application, so it needs a command");
    }
    table.allowOnly(List.of("command", "strong", "weak", "grow", "pattern", "expect"));
    Sizes sizes = sizes(table, size -> size);
    Optional<Pattern> pattern = table.parsed("pattern", TimedCommand::secondsRegex);
    Optional<Pattern> expected = table.parsed("expect", TimedCommand::regex);
    try {
      TimedCommand command = new TimedCommand(table.words("command"), pattern, expected);
      return new CommandWorkload(ResultsOptions.label("a name", name), command, sizes);
    } catch (CommandException e) {
      throw table.problem("command", String.valueOf(e.getMessage()));
    }
  }

  private static Workload miniapp(Miniapp app, TomlSection table) {
    table.allowOnly(
        app.defaultSteps() > 0
            ? List.of("strong", "weak", "grow", "steps", "arguments")
            : List.of("strong", "weak", "grow", "arguments"));
    int steps = table.parsed("steps", StudyFile::steps).orElse(app.defaultSteps());
    return new MiniappWorkload(app, sizes(table, app::shaped), steps, table.words("arguments"));
  }

  private static int steps(String text) {
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw CommandException.badInput("steps must be a whole number from 1, not %s", text);
    }
    return Integer.parseInt(text);
  }

  private static Sizes sizes(TomlSection table, UnaryOperator<Size> shape) {
    Map<Mode, Size> sizes = new EnumMap<>(Mode.class);
    for (Mode mode : Mode.values()) {
      table
          .parsed(mode.label(), text -> shape.apply(Size.parse(text)))
          .ifPresent(size -> sizes.put(mode, size));
    }
    try {
      return new Sizes(sizes, Axis.parse(table.words("grow")));
    } catch (CommandException e) {
      throw table.problem("grow", String.valueOf(e.getMessage()));
    }
  }
}
