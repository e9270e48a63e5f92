package jmpi.internal.bench.model;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.bench.results.ResultsOptions;
import jmpi.internal.cli.TomlSection;

/**
 * A kind of a program's work, whose units all cost the same.
 *
 * @param timer whose first group is the program's own time for the phases of this kind, their
 *     messages included
 * @param seconds of one unit, if the description says
 */
record Kind(String name, Optional<Pattern> timer, Optional<Double> seconds) {
  /** The kind of a phase that names none. */
  static final String UNNAMED = "work";

  static Kind of(String name, TomlSection table) {
    table.allowOnly(List.of("pattern", "seconds"));
    return new Kind(
        name, table.parsed("pattern", TimedCommand::secondsRegex), constant(table, "seconds"));
  }

  static String name(String text) {
    return TomlSection.canonical(ResultsOptions.label("a kind", text));
  }

  static Optional<Double> constant(TomlSection table, String key) {
    return table.text(key).map(_ -> Formula.of(table, key, "").at(1, 1));
  }
}
