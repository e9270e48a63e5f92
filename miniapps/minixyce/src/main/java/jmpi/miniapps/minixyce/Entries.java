package jmpi.miniapps.minixyce;

import java.util.Arrays;

/** The terms of this rank's rows of a matrix, in any order. Terms at one place add up. */
final class Entries {
  private static final int FIRST_CAPACITY = 16;

  private int[] rows = new int[FIRST_CAPACITY];
  private long[] columns = new long[FIRST_CAPACITY];
  private double[] values = new double[FIRST_CAPACITY];
  private int size;

  /** Adds a term to a row of this rank, in the column of the unknown at an {@link Address}. */
  void add(int row, long column, double value) {
    if (size == rows.length) {
      int capacity = Math.addExact(size, size / 2);
      rows = Arrays.copyOf(rows, capacity);
      columns = Arrays.copyOf(columns, capacity);
      values = Arrays.copyOf(values, capacity);
    }
    rows[size] = row;
    columns[size] = column;
    values[size++] = value;
  }

  void addAll(Entries other, double divisor) {
    for (int n = 0; n < other.size; n++) {
      add(other.rows[n], other.columns[n], other.values[n] / divisor);
    }
  }

  int size() {
    return size;
  }

  int row(int n) {
    return rows[n];
  }

  long column(int n) {
    return columns[n];
  }

  double value(int n) {
    return values[n];
  }
}
