package jmpi.internal.bench.results;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import jmpi.internal.bench.results.Sheet.Row;
import jmpi.internal.text.Text;

/** Reads a results file, ours or one typed by hand. */
public final class ResultsReader {
  /** The version of the format. A file with no {@code format} column has the first. */
  static final int FORMAT = 2;

  private static final List<String> REQUIRED =
      List.of("app", "environment", "mode", "ranks", "seconds");
  private static final Set<String> NO_FIGURE =
      Set.of("", "-", "na", "n/a", "#n/a", "nan", "failed");
  private static final Pattern SCALING = Pattern.compile("[ _-]scaling$");
  private static final Set<String> YES = Set.of("yes", "true", "1");

  private ResultsReader() {}

  /** The file's runs, failed ones included. */
  public static List<Run> read(Path file, Consumer<String> warnings) {
    return runs(file, sheet(file), warnings);
  }

  /** Whether a file holds results. */
  public static boolean isResults(Path file) {
    return Sheet.hasColumns(file, REQUIRED);
  }

  static Sheet sheet(Path file) {
    return Sheet.read(file, REQUIRED);
  }

  static List<Run> runs(Path file, Sheet sheet, Consumer<String> warnings) {
    List<Row> rows = sheet.rows();
    if (sheet.endsMidRow() && sheet.has("format")) {
      warnings.accept("The last row of " + file + " is cut short, and is left out.");
      rows = rows.subList(0, rows.size() - 1);
    }
    Map<Experiment, Experiment> shared = new HashMap<>();
    return rows.stream()
        .map(row -> run(row, shared.computeIfAbsent(experiment(row), first -> first)))
        .toList();
  }

  private static Experiment experiment(Row row) {
    Map<Fact, String> facts = new EnumMap<>(Fact.class);
    for (Fact fact : Fact.values()) {
      facts.put(fact, row.text(fact.column()));
    }
    return new Experiment(facts);
  }

  private static Run run(Row row, Experiment experiment) {
    row.requireFormat(FORMAT);
    Unit unit = unit(row);
    Point point =
        new Point(
            row.required("app"), row.required("environment"), mode(row), row.whole("ranks", 1));
    int repetition = row.text("repetition").isEmpty() ? 1 : row.whole("repetition", 0);
    Run.Details details =
        new Run.Details(
            YES.contains(Text.lower(row.text("oversubscribed"))),
            row.text("result"),
            row.text("output"),
            measures(row));
    if (failed(row)) {
      return new Run(point, repetition, Double.NaN, Double.NaN, unit, experiment, details);
    }
    double seconds = row.positive("seconds");
    double value = row.text("unit").isEmpty() ? seconds : row.positive("value");
    return new Run(point, repetition, seconds, value, unit, experiment, details);
  }

  private static Map<Measure, Double> measures(Row row) {
    Map<Measure, Double> measures = new EnumMap<>(Measure.class);
    for (Measure measure : Measure.values()) {
      String column = measure.column();
      if (NO_FIGURE.contains(Text.lower(row.text(column)))) {
        continue;
      }
      double value = row.number(column);
      if (value < 0 || (measure == Measure.MPI_PERCENT && value > 100)) {
        String range = measure == Measure.MPI_PERCENT ? "from 0 to 100" : "0 or more";
        throw row.problem(column + " must be " + range + ", not " + row.text(column));
      }
      measures.put(measure, value);
    }
    return measures;
  }

  private static boolean failed(Row row) {
    return switch (Text.key(row.text("status"))) {
      case "ok" -> false;
      case "failed" -> true;
      case "" -> NO_FIGURE.contains(Text.lower(row.text("seconds")));
      default -> throw row.problem("status must be ok or failed, not '" + row.text("status") + "'");
    };
  }

  private static String mode(Row row) {
    String mode = SCALING.matcher(Text.key(row.required("mode"))).replaceFirst("");
    if (!mode.equals(Point.STRONG) && !mode.equals(Point.WEAK) && row.text("unit").isEmpty()) {
      throw row.problem("mode must be strong or weak, not '" + row.text("mode") + "'");
    }
    return mode;
  }

  private static Unit unit(Row row) {
    String symbol = row.text("unit");
    if (symbol.isEmpty()) {
      return Unit.SECONDS;
    }
    for (Unit unit : Unit.values()) {
      if (unit.symbol().equalsIgnoreCase(symbol)) {
        return unit;
      }
    }
    throw row.problem("unit must be s, us or MB/s, not '" + symbol + "'");
  }
}
