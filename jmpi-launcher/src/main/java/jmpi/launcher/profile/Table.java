package jmpi.launcher.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Columns of text, a row for each of some items. */
final class Table<T> {
  record Column(String title, boolean numeric, List<String> cells) {
    /** The title is row 0. */
    String at(int row) {
      return row == 0 ? title : cells.get(row - 1);
    }
  }

  final List<Column> columns = new ArrayList<>();
  private final List<T> items;

  Table(List<T> items) {
    this.items = items;
  }

  Table<T> text(String title, Function<T, String> cell) {
    columns.add(new Column(title, false, items.stream().map(cell).toList()));
    return this;
  }

  Table<T> figure(String title, Function<T, String> cell) {
    columns.add(new Column(title, true, items.stream().map(cell).toList()));
    return this;
  }

  int rowsWithTitles() {
    return items.size() + 1;
  }
}
