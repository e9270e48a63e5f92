package jmpi.internal.bench.results;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchFiles;
import jmpi.internal.report.Csv;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import jmpi.internal.text.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table as a spreadsheet saves it: any usual separator, columns in any order and letter case, a
 * title above the header, blank rows and comments.
 */
public final class Sheet {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  private static final Pattern GROUPED_COUNT = Pattern.compile("[1-9]\\d{0,2}[.,](?!000)\\d{3}");
  private static final int MAX_TITLE_LINES = 50;
  private static final int HEADER_BYTES = 1 << 16;

  private final Path file;
  private final Header header;
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, DecimalMark> marks = new HashMap<>();
  private boolean endsMidRow;

  private record Header(int line, char separator, List<String> names) {}

  private Sheet(Path file, Header header) {
    this.file = file;
    this.header = header;
  }

  /** Reads the table whose header has all the required columns, named in lower case. */
  public static Sheet read(Path file, List<String> required) {
    TextFile.Lines text = BenchFiles.lines(file);
    Sheet sheet = new Sheet(file, findHeader(file, text.stream(), required));
    sheet.readRows(text);
    return sheet;
  }

  /** Whether a file starts as a table with these columns. */
  public static boolean hasColumns(Path file, List<String> columns) {
    try {
      findHeader(file, TextFile.readStart(file, HEADER_BYTES).lines(), columns);
      return true;
    } catch (CommandException anotherKind) {
      return false;
    }
  }

  /** Spells digits, spaces and letters in their plain forms. */
  private static String plainForms(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  /** The rows under the header that hold anything. */
  public List<Row> rows() {
    return rows;
  }

  /** Whether the last row lacks both cells and its line end, as when its writer was killed. */
  boolean endsMidRow() {
    return endsMidRow;
  }

  boolean has(String column) {
    return header.names.contains(column);
  }

  private static Header findHeader(Path file, Stream<String> text, List<String> required) {
    List<String> lines = text.limit(MAX_TITLE_LINES).toList();
    List<String> fewestMissing = required;
    int nearestLine = 0;
    for (int line = 1; line <= lines.size(); line++) {
      for (char separator : SEPARATORS) {
        List<String> names = columnNames(splitLine(lines.get(line - 1), separator));
        List<String> missing = required.stream().filter(name -> !names.contains(name)).toList();
        if (missing.isEmpty()) {
          for (String name : required) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
              throw CommandException.badInput("%s:%d: two columns are named %s", file, line, name);
            }
          }
          return new Header(line, separator, names);
        }
        if (missing.size() < fewestMissing.size()) {
          fewestMissing = missing;
          nearestLine = line;
        }
      }
    }
    if (nearestLine == 0) {
      throw CommandException.badInput(
          "%s has no header that names the columns %s", file, Text.list(required));
    }
    throw CommandException.badInput(
        "%s:%d: the header has no column %s", file, nearestLine, Text.list(fewestMissing));
  }

  private static List<String> splitLine(String line, char separator) {
    try (CSVParser parser = CSVParser.parse(line, format(separator))) {
      return parser.stream().findFirst().map(CSVRecord::toList).orElse(List.of());
    } catch (IOException | UncheckedIOException notThisSeparator) {
      return List.of();
    }
  }

  private static List<String> columnNames(List<String> cells) {
    return cells.stream().map(Sheet::columnName).toList();
  }

  private static String columnName(String cell) {
    return Text.lower(Text.oneLine(plainForms(cell).replace('#', ' '))).replace(' ', '_');
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private void readRows(TextFile.Lines text) {
    // Most cells of a long study repeat an earlier one, and are held once.
    Map<String, String> seen = new HashMap<>();
    long line = 1;
    try (DataLines data = new DataLines(text.stream(), header.line);
        CSVParser parser = CSVParser.parse(data, format(header.separator))) {
      for (CSVRecord record : parser) {
        List<String> cells =
            record.stream()
                .map(raw -> seen.computeIfAbsent(raw, _ -> Csv.unguarded(Text.oneLine(raw))))
                .toList();
        boolean isData = !cells.stream().allMatch(String::isEmpty) && !repeatsHeader(cells);
        if (isData) {
          add(new Row(line, cells));
        }
        endsMidRow = isData && cells.size() < header.names.size();
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw CommandException.badInput("%s:%d: a quoted cell is not closed properly", file, line);
    }
    endsMidRow &= !text.isLastEnded();
  }

  private boolean repeatsHeader(List<String> cells) {
    return columnName(cells.getFirst()).equals(header.names.getFirst())
        && columnNames(cells).equals(header.names);
  }

  private void add(Row row) {
    int named = header.names.size();
    while (header.names.get(named - 1).isEmpty()) {
      named--;
    }
    boolean spills = row.cells.stream().skip(named).anyMatch(cell -> !cell.isEmpty());
    if (spills && (header.separator == ',' || row.cells.size() > header.names.size())) {
      throw row.problem(
          "the row has more cells than the header; quote any cell that holds a '"
              + header.separator
              + "'");
    }
    rows.add(row);
  }

  private DecimalMark markOf(String column) {
    return marks.computeIfAbsent(
        column,
        _ ->
            DecimalMark.of(
                rows.stream().map(row -> plainForms(row.cell(column))).distinct().toList(),
                header.separator));
  }

  /** One row, whose cells are found by their column's name. */
  public final class Row {
    private final long line;
    private final List<String> cells;

    private Row(long line, List<String> cells) {
      this.line = line;
      this.cells = cells;
    }

    /** The cell, or the empty string if there is none. */
    public String text(String column) {
      return TextFile.requireDecoded(cell(column), file.toString(), line);
    }

    private String cell(String column) {
      int index = header.names.indexOf(column);
      return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    /** The cell, which must hold something. */
    public String required(String column) {
      String text = text(column);
      if (text.isEmpty()) {
        throw problem(column + " is empty");
      }
      return text;
    }

    /** The cell as a finite number. */
    public double number(String column) {
      String text = required(column);
      try {
        return markOf(column).parse(plainForms(text));
      } catch (NumberFormatException e) {
        throw problem(column + " '" + text + "' " + e.getMessage());
      }
    }

    /** The cell as a number above zero. */
    public double positive(String column) {
      double value = number(column);
      if (value <= 0) {
        throw problem(column + " must be above 0, not " + text(column));
      }
      return value;
    }

    /** The cell as a whole number that is {@code least} or more. */
    public int whole(String column, int least) {
      String text = text(column);
      // No count has a fraction, so here "1,024" and "1.024" can only be grouped digits.
      boolean grouped = GROUPED_COUNT.matcher(text).matches();
      double value = grouped ? Integer.parseInt(text.replaceAll("[.,]", "")) : number(column);
      if (value < least || value != (int) value) {
        throw problem(column + " must be a whole number from " + least + ", not " + text);
      }
      return (int) value;
    }

    /** Refuses a row of a later format. One that names no format has the first. */
    public void requireFormat(int latest) {
      if (!text("format").isEmpty() && whole("format", 1) > latest) {
        throw problem(
            "the row has format " + text("format") + ", and this jmpibench reads up to " + latest);
      }
    }

    /** An error that names this row's file and line. */
    public CommandException problem(String message) {
      return CommandException.badInput("%s:%d: %s", file, line, message);
    }
  }
}
