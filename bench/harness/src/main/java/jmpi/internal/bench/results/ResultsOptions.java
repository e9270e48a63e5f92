package jmpi.internal.bench.results;

import java.nio.file.Path;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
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

  private String usualEnvironment = "local";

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

  /** Sets the environment's label for a user who gives none. */
  public void defaultTo(String label) {
    usualEnvironment = label;
  }

  /** The environment's label. */
  public String environment() {
    return label("--environment", environment == null ? usualEnvironment : environment);
  }

  /** A label as it will be read back from a results file. */
  public static String label(String option, String text) {
    String label = Sheet.normalized(Text.oneLine(text));
    if (label.isEmpty() || label.startsWith("#")) {
      throw BenchException.badInput("%s must not be empty or start with #", option);
    }
    return label;
  }

  /** How often to measure each point. */
  public int repetitions() {
    BenchException.requireRange("--repetitions", repetitions, 1, 10_000);
    return repetitions;
  }

  /** The results file of the command with this name. */
  public Path file(String command) {
    return out == null ? Path.of(command + ".csv") : out;
  }
}
