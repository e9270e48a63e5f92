package jmpi.miniapps.minife;

import java.util.Arrays;

/**
 * A square sparse matrix in slices of eight rows. A slice stores each diagonal (column less row)
 * that any of its rows uses as eight values, with zeros for the rows that do not. So the product
 * reads its vector in runs, has eight sums in flight, and needs one index for eight values; slices
 * with the same diagonals as the one before share even that. Any pattern can be stored, and one
 * from a well-ordered mesh needs few extra zeros.
 *
 * <p>A run may stick out at either end of a vector, so vectors hold row {@code i} at {@code MARGIN
 * + i}, with zeros before and after.
 */
final class SlicedMatrix {
  static final int HEIGHT = 8;
  static final int MARGIN = HEIGHT;

  /** The product works at this many places in turn, since a core prefetches each separately. */
  private static final int STREAMS = 2;

  private final int rows;
  private final int slices;
  private final int[] firstValue;
  private final int[] firstDiagonal;
  private final int[] diagonals;
  private final double[] values;

  private SlicedMatrix(Builder builder) {
    rows = builder.rows;
    slices = builder.firstDiagonal.length;
    firstValue = builder.firstValue;
    firstDiagonal = builder.firstDiagonal;
    diagonals = builder.diagonals.toArray();
    values = new double[firstValue[slices]];
  }

  /** A vector of zeros with room for the margins. */
  double[] newVector() {
    return new double[slices * HEIGHT + 2 * MARGIN];
  }

  long bytes() {
    return (long) Double.BYTES * values.length + Integer.BYTES * (2L * slices + diagonals.length);
  }

  /**
   * Adds {@code terms[first + i]} at {@code columns[i]} of a row. Columns beyond this matrix are
   * passed over; the others must rise, and be in the pattern.
   */
  void add(int row, int[] columns, double[] terms, int first) {
    int slice = row / HEIGHT;
    int start = firstDiagonal[slice];
    int base = firstValue[slice] + row % HEIGHT;
    int diagonal = start;
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] < rows) {
        while (diagonals[diagonal] != columns[i] - row) {
          diagonal++;
        }
        values[base + (diagonal - start) * HEIGHT] += terms[first + i];
      }
    }
  }

  /** Makes a row that of the identity matrix. */
  void makeUnitRow(int row) {
    int slice = row / HEIGHT;
    int diagonal = firstDiagonal[slice];
    for (int at = firstValue[slice] + row % HEIGHT; at < firstValue[slice + 1]; at += HEIGHT) {
      values[at] = diagonals[diagonal++] == 0 ? 1 : 0;
    }
  }

  /** Zeroes a row's entries in the marked columns, and returns their sum. */
  double clear(int row, boolean[] marked) {
    int slice = row / HEIGHT;
    int diagonal = firstDiagonal[slice];
    double sum = 0;
    for (int at = firstValue[slice] + row % HEIGHT; at < firstValue[slice + 1]; at += HEIGHT) {
      int column = row + diagonals[diagonal++];
      if (column >= 0 && column < rows && marked[column]) {
        sum += values[at];
        values[at] = 0;
      }
    }
    return sum;
  }

  /** Sets y = A x, and returns the dot product of x and y. */
  double multiply(double[] x, double[] y) {
    int perStream = Math.ceilDiv(slices, STREAMS);
    double dot = 0;
    for (int first = 0; first < perStream; first++) {
      for (int slice = first; slice < slices; slice += perStream) {
        dot += multiplySlice(slice, x, y);
      }
    }
    return dot;
  }

  private double multiplySlice(int slice, double[] x, double[] y) {
    double[] a = values;
    int row = MARGIN + slice * HEIGHT;
    int at = firstValue[slice];
    int start = firstDiagonal[slice];
    int end = start + (firstValue[slice + 1] - at) / HEIGHT;
    double y0 = 0;
    double y1 = 0;
    double y2 = 0;
    double y3 = 0;
    double y4 = 0;
    double y5 = 0;
    double y6 = 0;
    double y7 = 0;
    for (int diagonal = start; diagonal < end; diagonal++, at += HEIGHT) {
      int column = row + diagonals[diagonal];
      // Both ends first, so that the JIT drops the range checks of the rest.
      y0 += a[at] * x[column];
      y7 += a[at + 7] * x[column + 7];
      y1 += a[at + 1] * x[column + 1];
      y2 += a[at + 2] * x[column + 2];
      y3 += a[at + 3] * x[column + 3];
      y4 += a[at + 4] * x[column + 4];
      y5 += a[at + 5] * x[column + 5];
      y6 += a[at + 6] * x[column + 6];
    }
    y[row] = y0;
    y[row + 1] = y1;
    y[row + 2] = y2;
    y[row + 3] = y3;
    y[row + 4] = y4;
    y[row + 5] = y5;
    y[row + 6] = y6;
    y[row + 7] = y7;
    return (x[row] * y0 + x[row + 1] * y1)
        + (x[row + 2] * y2 + x[row + 3] * y3)
        + ((x[row + 4] * y4 + x[row + 5] * y5) + (x[row + 6] * y6 + x[row + 7] * y7));
  }

  /** Takes the pattern, a row at a time and in order. */
  static final class Builder {
    private final int rows;
    private final int[] firstValue;
    private final int[] firstDiagonal;
    private final Ints diagonals = new Ints();
    private int[] sliceDiagonals = new int[0];
    private int width;
    private int row;

    Builder(int rows) {
      this.rows = rows;
      firstDiagonal = new int[Math.ceilDiv(rows, HEIGHT)];
      firstValue = new int[firstDiagonal.length + 1];
    }

    /** The next row's columns: those beyond the matrix are passed over, the others must rise. */
    void addRow(int[] columns, int count) {
      if (sliceDiagonals.length < width + count) {
        sliceDiagonals = Arrays.copyOf(sliceDiagonals, width + count);
      }
      int at = 0;
      for (int i = 0; i < count; i++) {
        if (columns[i] < rows) {
          at = include(columns[i] - row, at) + 1;
        }
      }
      row++;
      if (row % HEIGHT == 0 || row == rows) {
        closeSlice((row - 1) / HEIGHT);
      }
    }

    /** Finds or makes a diagonal's place in the slice's sorted list, looking from {@code at}. */
    private int include(int diagonal, int at) {
      while (at < width && sliceDiagonals[at] < diagonal) {
        at++;
      }
      if (at == width || sliceDiagonals[at] != diagonal) {
        for (int i = width++; i > at; i--) {
          sliceDiagonals[i] = sliceDiagonals[i - 1];
        }
        sliceDiagonals[at] = diagonal;
      }
      return at;
    }

    private void closeSlice(int slice) {
      if (!diagonals.endsWith(sliceDiagonals, width)) {
        for (int i = 0; i < width; i++) {
          diagonals.add(sliceDiagonals[i]);
        }
      }
      firstDiagonal[slice] = diagonals.size() - width;
      firstValue[slice + 1] = firstValue[slice] + width * HEIGHT;
      width = 0;
    }

    SlicedMatrix build() {
      return new SlicedMatrix(this);
    }
  }
}
