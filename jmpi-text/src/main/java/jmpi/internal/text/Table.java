package jmpi.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Columns of equal length. */
public record Table(List<Column> columns) {

  /** A value as people read it, and as a number if it is one. */
  public record Cell(String text, double number) {}

  /** Cells under a title. Numeric ones are set to the right. */
  public record Column(String title, boolean numeric, List<Cell> cells) {}

  /** Starts a table with one row for each item. */
  public static <T> Builder<T> of(List<T> items) {
    return new Builder<>(items);
  }

  /** A table of text. The first row has the titles. */
  public static Table ofRows(List<List<String>> rows) {
    Builder<List<String>> table = of(rows.subList(1, rows.size()));
    for (int i = 0; i < rows.getFirst().size(); i++) {
      int column = i;
      table.text(rows.getFirst().get(column), row -> row.get(column));
    }
    return table.build();
  }

  /** The titles and the rows, in aligned columns that are two spaces apart. */
  public List<String> lines() {
    List<List<String>> rows = new ArrayList<>(rows());
    rows.addFirst(titles());
    List<StringBuilder> lines = rows.stream().map(_ -> new StringBuilder()).toList();
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      int width = rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
      for (int row = 0; row < rows.size(); row++) {
        String cell = rows.get(row).get(column);
        String padding = " ".repeat(width - cell.length());
        lines.get(row).append(columns.get(column).numeric ? padding + cell : cell + padding);
        lines.get(row).append("  ");
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  public int rowCount() {
    return columns.getFirst().cells.size();
  }

  public List<String> titles() {
    return columns.stream().map(Column::title).toList();
  }

  public List<List<String>> rows() {
    return IntStream.range(0, rowCount())
        .mapToObj(row -> columns.stream().map(column -> column.cells.get(row).text).toList())
        .toList();
  }

  /** The table less the columns that say nothing, for people to read. */
  public Table withoutEmptyColumns() {
    return new Table(
        columns.stream()
            .filter(column -> column.cells.stream().anyMatch(cell -> !cell.text.isEmpty()))
            .toList());
  }

  /** Adds columns from left to right. What is not a finite number gives an empty cell. */
  public static final class Builder<T> {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final int MAX_DECIMALS = 12;

    private final List<T> items;
    private final List<Column> columns = new ArrayList<>();

    private Builder(List<T> items) {
      this.items = items;
    }

    /** A column of text. */
    public Builder<T> text(String title, Function<T, String> text) {
      return add(title, false, text);
    }

    /** A column of numbers that are worded already, such as "1.5 ms". */
    public Builder<T> figure(String title, Function<T, String> text) {
      return add(title, true, text);
    }

    private Builder<T> add(String title, boolean numeric, Function<T, String> text) {
      List<Cell> cells =
          items.stream().map(item -> new Cell(Text.oneLine(text.apply(item)), Double.NaN)).toList();
      columns.add(new Column(title, numeric, cells));
      return this;
    }

    /** A column of numbers with a fixed count of decimals. */
    public Builder<T> number(String title, int decimals, ToDoubleFunction<T> number) {
      String format = "%." + decimals + "f";
      List<Cell> cells =
          items.stream()
              .mapToDouble(number)
              .mapToObj(
                  value ->
                      new Cell(Double.isFinite(value) ? Text.format(format, value) : "", value))
              .toList();
      columns.add(new Column(title, true, cells));
      return this;
    }

    /** A column of measured numbers, with more decimals where its smallest would lose digits. */
    public Builder<T> measure(String title, int leastDecimals, ToDoubleFunction<T> number) {
      return number(title, decimalsFor(leastDecimals, number), number);
    }

    /** The decimals that {@link #measure} would give, so that related columns can share them. */
    public int decimalsFor(int leastDecimals, ToDoubleFunction<T> number) {
      double[] values = items.stream().mapToDouble(number).toArray();
      double smallest = Arrays.stream(values).map(Math::abs).filter(v -> v > 0).min().orElse(1);
      long needed = SIGNIFICANT_DIGITS - 1 - (long) Math.floor(Math.log10(smallest));
      return Math.clamp(needed, leastDecimals, MAX_DECIMALS);
    }

    /** The finished table. */
    public Table build() {
      return new Table(List.copyOf(columns));
    }
  }
}
