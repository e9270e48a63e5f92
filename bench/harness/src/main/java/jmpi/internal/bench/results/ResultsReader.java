package jmpi.internal.bench.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.results.Sheet.Row;

/** Reads a results file, ours or one typed by hand. */
public final class ResultsReader {
  /** The version of the format. A file with no {@code format} column has the first. */
  static final int FORMAT = 1;

  /** The column that only a study with --communication has. */
  static final String MPI_PERCENT = "mpi_percent";

  private static final List<String> REQUIRED =
      List.of("app", "environment", "mode", "ranks", "seconds");
  private static final Set<String> NO_FIGURE =
      Set.of("", "-", "na", "n/a", "#n/a", "nan", "failed");
  private static final Set<String> YES = Set.of("yes", "true", "1");

  private ResultsReader() {}

  /** The file's runs, failed ones included. */
  public static List<Run> read(Path file, Consumer<String> warnings) {
    Sheet sheet = Sheet.read(file, REQUIRED);
    List<Row> rows = sheet.rows();
    if (sheet.endsMidRow() && sheet.has("format")) {
      warnings.accept("The last row of " + file + " is cut short, and is left out.");
      rows = rows.subList(0, rows.size() - 1);
    }
    List<Run> runs = new ArrayList<>();
    for (Row row : rows) {
      runs.add(run(row));
    }
    return runs;
  }

  private static Run run(Row row) {
    row.requireFormat(FORMAT);
    Unit unit = unit(row);
    Point point =
        new Point(
            row.required("app"), row.required("environment"), mode(row), row.whole("ranks", 1));
    int repetition = row.text("repetition").isEmpty() ? 1 : row.whole("repetition", 0);
    Run.Details details =
        new Run.Details(
            row.text("size"),
            YES.contains(Text.lower(row.text("oversubscribed"))),
            row.text("hosts"),
            row.text("result"),
            new Run.Platform(row.text("hardware"), row.text("jvm"), row.text("version")));
    if (failed(row)) {
      return new Run(point, repetition, Double.NaN, Double.NaN, unit, details);
    }
    double seconds = row.positive("seconds");
    double value = row.text("unit").isEmpty() ? seconds : row.positive("value");
    return new Run(point, repetition, seconds, value, unit, details, mpiPercent(row));
  }

  private static double mpiPercent(Row row) {
    if (NO_FIGURE.contains(Text.lower(row.text(MPI_PERCENT)))) {
      return Double.NaN;
    }
    double percent = row.number(MPI_PERCENT);
    if (percent < 0 || percent > 100) {
      throw row.problem(MPI_PERCENT + " must be from 0 to 100, not " + row.text(MPI_PERCENT));
    }
    return percent;
  }

  private static boolean failed(Row row) {
    return switch (Text.lower(row.text("status"))) {
      case "ok" -> false;
      case "failed" -> true;
      case "" -> NO_FIGURE.contains(Text.lower(row.text("seconds")));
      default -> throw row.problem("status must be ok or failed, not '" + row.text("status") + "'");
    };
  }

  private static String mode(Row row) {
    String mode = Text.lower(row.required("mode")).replaceFirst("[ _-]scaling$", "");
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
