package jmpi.internal.bench.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * A program as phases that follow each other, in each of which all ranks do the same.
 *
 * @param file its description, unless that ships with jmpibench
 */
record Program(
    String name, Optional<Path> file, TomlSection top, List<Phase> phases, List<Kind> kinds) {
  private static final String SHIPPED = "minife, minimd, cloverleaf, minixyce, laplace";

  /** An operation, with the size as its bytes; or a description's file; or a shipped one. */
  static Program named(String name) {
    if (Operation.named(name).isPresent()) {
      return of(
          Text.lower(name), Optional.empty(), "[[phase]]\noperation = '" + name + "'\nbytes = 'n'");
    }
    Path file = Path.of(name);
    String text =
        BenchFiles.readOrShipped(file, Program.class)
            .orElseThrow(
                () ->
                    CommandException.badInput(
                        "%s is neither a file nor one of %s, %s",
                        name, SHIPPED, Operation.names()));
    return of(name, Optional.of(file).filter(Files::isRegularFile), text);
  }

  private static Program of(String name, Optional<Path> file, String text) {
    TomlSection top = BenchFiles.toml(name, text);
    top.allowOnly(
        List.of("command", "pattern", "work-seconds", "fit-sizes", "sizes", "kind", "phase"));
    List<Phase> phases = top.sections("phase").stream().map(Phase::of).toList();
    if (phases.isEmpty()) {
      throw top.problem("phase", "a program needs at least one [[phase]]");
    }
    return new Program(name, file, top, phases, kinds(top, phases));
  }

  private static List<Kind> kinds(TomlSection top, List<Phase> phases) {
    Map<String, Kind> kinds = new LinkedHashMap<>();
    for (Phase phase : phases) {
      Optional<Double> seconds =
          Kind.constant(top, "work-seconds").filter(_ -> phase.kind().equals(Kind.UNNAMED));
      kinds.put(phase.kind(), new Kind(phase.kind(), Optional.empty(), seconds));
    }
    if (kinds.size() > LeastSquares.MAX_TERMS) {
      throw top.problem(
          "phase", "a program has at most " + LeastSquares.MAX_TERMS + " kinds of work");
    }
    String form = "describe a kind under [kind.NAME], where some phase has kind = \"NAME\"";
    if (top.keys().contains("kind")) {
      TomlSection tables = top.section("kind").orElseThrow(() -> top.problem("kind", form));
      for (String name : tables.keys()) {
        TomlSection table =
            tables
                .section(name)
                .filter(_ -> kinds.containsKey(name))
                .orElseThrow(() -> tables.problem(name, form));
        kinds.put(name, Kind.of(name, table));
      }
    }
    return List.copyOf(kinds.values());
  }

  boolean isOperation() {
    return Operation.named(name).isPresent();
  }

  /** What a model's file calls it. */
  String label() {
    return Text.oneLine(Path.of(name).getFileName().toString().replaceFirst("(?i)\\.toml$", ""));
  }

  /** How to run the real program. */
  TimedCommand command() {
    if (top.words("command").isEmpty()) {
      throw top.problem("command", "a program needs a command to be measured");
    }
    return new TimedCommand(
        top.words("command"), top.parsed("pattern", TimedCommand::secondsRegex), Optional.empty());
  }

  /** The sizes that the user gave, or else those under a key of the description. */
  List<Long> sizes(List<Long> given, String key) {
    try {
      return given.isEmpty()
          ? top.words(key).stream().map(SizeConverter::parse).distinct().toList()
          : given.stream().distinct().toList();
    } catch (CommandException e) {
      throw top.problem(key, String.valueOf(e.getMessage()));
    }
  }

  /** The seconds of a unit of each kind, as far as the description or else the model has them. */
  Map<String, Double> costs(Machine machine, int ranksPerHost) {
    Map<String, Double> costs = new LinkedHashMap<>();
    for (Kind kind : kinds) {
      kind.seconds()
          .or(() -> machine.workSeconds(label(), kind.name(), ranksPerHost))
          .ifPresent(seconds -> costs.put(kind.name(), seconds));
    }
    return costs;
  }

  /** Ranks that share a core each take longer to work. */
  Demand demand(Machine machine, long size, int ranks, int ranksPerHost, double ranksPerCore) {
    Map<String, Double> units = new LinkedHashMap<>();
    Map<String, Double> messages = new LinkedHashMap<>();
    for (Phase phase : phases) {
      units.merge(phase.kind(), phase.units(size, ranks) * ranksPerCore, Double::sum);
      messages.merge(
          phase.kind(), phase.messageSeconds(machine, size, ranks, ranksPerHost), Double::sum);
    }
    return new Demand(size, ranks, Math.min(ranks, ranksPerHost), units, messages);
  }
}
