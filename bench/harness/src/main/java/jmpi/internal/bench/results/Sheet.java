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
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Csv;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.TextFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table as a spreadsheet saves it: any usual separator, columns in any order and letter case, a
 * title above the header, blank rows and comments.
 */
public final class Sheet {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** A spreadsheet's errors start with the same sign, and must not vanish as comments. */
  private static final Pattern COMMENT = Pattern.compile("\\s*#(?!DIV/0|N/A|NAME|NUM|REF|VALUE)");

  private static final int MAX_TITLE_LINES = 50;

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
    String text = normalized(TextFile.read(file));
    List<String> lines = text.lines().toList();
    Sheet sheet = new Sheet(file, findHeader(file, lines, required));
    sheet.readRows(lines, text.endsWith("\n"));
    return sheet;
  }

  /** Spells alike what looks alike, such as composed and decomposed accents. */
  static String normalized(String text) {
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

  private static Header findHeader(Path file, List<String> lines, List<String> required) {
    List<String> fewestMissing = required;
    int nearestLine = 0;
    for (int line = 1; line <= Math.min(lines.size(), MAX_TITLE_LINES); line++) {
      for (char separator : SEPARATORS) {
        List<String> names = columnNames(splitLine(lines.get(line - 1), separator));
        List<String> missing = required.stream().filter(name -> !names.contains(name)).toList();
        if (missing.isEmpty()) {
          for (String name : required) {
            if (names.indexOf(name) != names.lastIndexOf(name)) {
              throw BenchException.badInput("%s:%d: two columns are named %s", file, line, name);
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
      throw BenchException.badInput(
          "%s has no header that names the columns %s", file, Text.list(required));
    }
    throw BenchException.badInput(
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
    return cells.stream()
        .map(cell -> Text.lower(Text.oneLine(cell.replace('#', ' '))).replace(' ', '_'))
        .toList();
  }

  private static CSVFormat format(char separator) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private void readRows(List<String> lines, boolean lastLineEnded) {
    // Blanking what is not data, rather than dropping it, keeps the parser's line numbers true.
    List<String> data = new ArrayList<>(lines);
    for (int i = 0; i < data.size(); i++) {
      if (i < header.line || COMMENT.matcher(data.get(i)).lookingAt()) {
        data.set(i, "");
      }
    }
    long line = 1;
    try (CSVParser parser = CSVParser.parse(String.join("\n", data), format(header.separator))) {
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(Text::oneLine).map(Csv::unguarded).toList();
        if (!cells.stream().allMatch(String::isEmpty) && !columnNames(cells).equals(header.names)) {
          add(new Row(line, cells));
          endsMidRow = !lastLineEnded && line == lines.size() && cells.size() < header.names.size();
        }
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw BenchException.badInput("%s:%d: a quoted cell is not closed properly", file, line);
    }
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
        _ -> DecimalMark.of(rows.stream().map(row -> row.text(column)).toList(), header.separator));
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
        return markOf(column).parse(text);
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
      boolean grouped = text.matches("[1-9]\\d{0,2}[.,](?!000)\\d{3}");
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
            "the row has format " + text("format") + ", and this jmpibench reads " + latest);
      }
    }

    /** An error that names this row's file and line. */
    public BenchException problem(String message) {
      return BenchException.badInput("%s:%d: %s", file, line, message);
    }
  }
}
