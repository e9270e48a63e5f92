package jmpi.miniapps.minixyce;

import java.util.Arrays;

/** The terms of a matrix whose columns are on this rank too, in compressed sparse rows. */
final class CompressedRows {
  private final int[] starts;
  private final int[] columns;
  private final double[] values;

  CompressedRows(Entries entries, int rows, int rank) {
    starts = new int[rows + 1];
    int width = 0;
    for (int n = 0; n < entries.size(); n++) {
      if (Address.rank(entries.column(n)) == rank) {
        starts[entries.row(n) + 1]++;
        width = Math.max(width, Address.index(entries.column(n)) + 1);
      }
    }
    for (int row = 0; row < rows; row++) {
      starts[row + 1] += starts[row];
    }
    columns = new int[starts[rows]];
    values = new double[starts[rows]];
    int[] next = starts.clone();
    for (int n = 0; n < entries.size(); n++) {
      if (Address.rank(entries.column(n)) == rank) {
        int place = next[entries.row(n)]++;
        columns[place] = Address.index(entries.column(n));
        values[place] = entries.value(n);
      }
    }
    mergeRepeats(width);
  }

  /** Adds up a row's terms that share a column, and closes the gaps. */
  private void mergeRepeats(int width) {
    int[] latestPlace = new int[width];
    Arrays.fill(latestPlace, -1);
    int kept = 0;
    int read = 0;
    for (int row = 0; row + 1 < starts.length; row++) {
      for (; read < starts[row + 1]; read++) {
        int column = columns[read];
        if (latestPlace[column] >= starts[row]) {
          values[latestPlace[column]] += values[read];
        } else {
          latestPlace[column] = kept;
          columns[kept] = column;
          values[kept++] = values[read];
        }
      }
      starts[row + 1] = kept;
    }
  }

  int nonzeros() {
    return starts[starts.length - 1];
  }

  void multiply(double[] x, double[] product) {
    int place = 0;
    for (int row = 0; row < product.length; row++) {
      double sum = 0;
      for (int end = starts[row + 1]; place < end; place++) {
        sum += values[place] * x[columns[place]];
      }
      product[row] = sum;
    }
  }
}
