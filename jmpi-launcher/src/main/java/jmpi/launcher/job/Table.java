package jmpi.launcher.job;

import java.io.PrintStream;
import java.util.List;

/** Rows of text in aligned columns. */
public final class Table {
  private Table() {}

  /** The first row has a cell in every column. */
  public static void print(List<List<String>> rows, PrintStream out) {
    int[] widths = new int[rows.getFirst().size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i)).repeat(' ', widths[i] + 2 - row.get(i).length());
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
