package jmpi.internal.bench.results;

import java.nio.file.Path;
import java.util.Optional;
import jmpi.internal.bench.Ranges;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that add rows to a results file. */
public final class ResultsOptions {
  @Option(
      names = "--environment",
      paramLabel = "LABEL",
      description =
          "What to call this setting, such as bare-metal (default: local, container or kubernetes).")
  @Nullable String environment;

  @Option(
      names = "--repetitions",
      paramLabel = "N",
      description = "How often to measure each point (default: 3).")
  int repetitions = 3;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The results file to start or add to (default: ${COMMAND-NAME}.csv).")
  @Nullable Path out;

  /** The environment's label, if the user gave one. */
  public Optional<String> environment() {
    return Optional.ofNullable(environment).map(text -> label("--environment", text));
  }

  /** A label as it will be read back from a results file. */
  public static String label(String option, String text) {
    String label = Text.oneLine(text);
    if (label.isEmpty() || label.startsWith("#")) {
      throw CommandException.badInput("%s must not be empty or start with #", option);
    }
    return label;
  }

  /** How often to measure each point. */
  public int repetitions() {
    Ranges.require("--repetitions", repetitions, 1, 10_000);
    return repetitions;
  }

  /** The results file of the command with this name. */
  public Path file(String command) {
    return out == null ? Path.of(command + ".csv") : out;
  }
}
