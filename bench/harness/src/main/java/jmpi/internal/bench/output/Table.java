package jmpi.internal.bench.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import jmpi.internal.bench.Text;

/** Columns of equal length. */
public record Table(List<Column> columns) {

  /** A value as people read it, and as a number if it is one. */
  record Cell(String text, double number) {}

  record Column(String title, boolean numeric, List<Cell> cells) {}

  /** Starts a table with one row for each item. */
  public static <T> Builder<T> of(List<T> items) {
    return new Builder<>(items);
  }

  int rowCount() {
    return columns.getFirst().cells.size();
  }

  List<String> titles() {
    return columns.stream().map(Column::title).toList();
  }

  List<List<String>> rows() {
    return IntStream.range(0, rowCount())
        .mapToObj(row -> columns.stream().map(column -> column.cells.get(row).text).toList())
        .toList();
  }

  /** The table less the columns that say nothing, for people to read. */
  Table withoutEmptyColumns() {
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
      List<Cell> cells =
          items.stream().map(item -> new Cell(Text.oneLine(text.apply(item)), Double.NaN)).toList();
      columns.add(new Column(title, false, cells));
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
