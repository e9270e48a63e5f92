package jmpi.miniapps.minife;

import java.util.Arrays;

/**
 * A symmetric sparse matrix in slices of four rows. A slice stores each diagonal (column less row)
 * that any of its rows uses as four values, with zeros for the rows that do not. So the product
 * reads its vector in runs, has four sums in flight, and needs one index for four values; slices
 * with the same diagonals as the one before share even that. Any pattern can be stored, and one
 * from a well-ordered mesh needs few extra zeros.
 *
 * <p>The product waits for memory, so only U is stored, where A = U + U': the entries right of the
 * main diagonal, and half of each on it. Every value is then loaded once and used twice.
 *
 * <p>A run may stick out at the end of a vector, so vectors hold row {@code i} at {@code MARGIN +
 * i}, with zeros before and after.
 */
final class SlicedMatrix {
  static final int HEIGHT = 4;
  static final int MARGIN = HEIGHT;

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
   * Adds {@code terms[first + i]} at {@code columns[i]} of a row. Columns left of the main diagonal
   * or beyond this matrix are passed over; the others must rise, and be in the pattern.
   */
  void add(int row, int[] columns, double[] terms, int first) {
    int slice = row / HEIGHT;
    int start = firstDiagonal[slice];
    int base = firstValue[slice] + row % HEIGHT;
    int diagonal = start;
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] >= row && columns[i] < rows) {
        while (diagonals[diagonal] != columns[i] - row) {
          diagonal++;
        }
        values[base + (diagonal - start) * HEIGHT] +=
            (columns[i] == row ? 0.5 : 1) * terms[first + i];
      }
    }
  }

  /**
   * Takes the unknowns that are fixed at a value out of the entries stored with a row. Their terms
   * move to the load of the rows that are free, and their own rows become the identity matrix's.
   */
  void eliminate(int row, boolean[] fixed, double value, double[] load) {
    int slice = row / HEIGHT;
    int diagonal = firstDiagonal[slice];
    for (int at = firstValue[slice] + row % HEIGHT; at < firstValue[slice + 1]; at += HEIGHT) {
      int column = row + diagonals[diagonal++];
      if (column < rows && (fixed[row] || fixed[column])) {
        if (fixed[row] != fixed[column]) {
          load[MARGIN + (fixed[row] ? column : row)] -= values[at] * value;
        }
        values[at] = column == row ? 0.5 : 0;
      }
    }
  }

  /** Adds A x to y, and returns the dot product of x and A x. */
  double multiplyAdd(double[] x, double[] y) {
    double dot = 0;
    for (int slice = 0; slice < slices; slice++) {
      dot += multiplySlice(slice, x, y);
    }
    return 2 * dot;
  }

  /** Adds a slice's share of U x and of U' x to y, and returns its share of x . U x. */
  private double multiplySlice(int slice, double[] x, double[] y) {
    double[] a = values;
    int row = MARGIN + slice * HEIGHT;
    int at = firstValue[slice];
    int start = firstDiagonal[slice];
    int end = start + (firstValue[slice + 1] - at) / HEIGHT;
    double x0 = x[row];
    double x3 = x[row + 3];
    double x1 = x[row + 1];
    double x2 = x[row + 2];
    double y0 = 0;
    double y1 = 0;
    double y2 = 0;
    double y3 = 0;
    for (int diagonal = start; diagonal < end; ) {
      int column = row + diagonals[diagonal];
      if (diagonal + 2 < end && diagonals[diagonal + 2] == diagonals[diagonal] + 2) {
        // Three neighbouring diagonals touch six columns, so each is loaded and stored only once.
        double u0 = a[at];
        double w3 = a[at + 11];
        double first = x[column];
        double last = x[column + 5];
        double lastSum = y[column + 5] + w3 * x3;
        y0 += u0 * first;
        y[column] += u0 * x0;

        double u1 = a[at + 1];
        double v0 = a[at + 4];
        y1 += u1 * x[column + 1];
        y0 += v0 * x[column + 1];
        y[column + 1] = y[column + 1] + u1 * x1 + v0 * x0;

        double u2 = a[at + 2];
        double v1 = a[at + 5];
        double w0 = a[at + 8];
        y2 += u2 * x[column + 2];
        y1 += v1 * x[column + 2];
        y0 += w0 * x[column + 2];
        y[column + 2] = y[column + 2] + u2 * x2 + v1 * x1 + w0 * x0;

        double u3 = a[at + 3];
        double v2 = a[at + 6];
        double w1 = a[at + 9];
        y3 += u3 * x[column + 3];
        y2 += v2 * x[column + 3];
        y1 += w1 * x[column + 3];
        y[column + 3] = y[column + 3] + u3 * x3 + v2 * x2 + w1 * x1;

        double v3 = a[at + 7];
        double w2 = a[at + 10];
        y3 += v3 * x[column + 4];
        y2 += w2 * x[column + 4];
        y[column + 4] = y[column + 4] + v3 * x3 + w2 * x2;

        y3 += w3 * last;
        y[column + 5] = lastSum;
        diagonal += 3;
        at += 3 * HEIGHT;
      } else {
        // Both ends first, so that the JIT drops the range checks of the rest.
        double a0 = a[at];
        double a3 = a[at + 3];
        double a1 = a[at + 1];
        double a2 = a[at + 2];
        y0 += a0 * x[column];
        y3 += a3 * x[column + 3];
        y1 += a1 * x[column + 1];
        y2 += a2 * x[column + 2];
        y[column] += a0 * x0;
        y[column + 3] += a3 * x3;
        y[column + 1] += a1 * x1;
        y[column + 2] += a2 * x2;
        diagonal++;
        at += HEIGHT;
      }
    }
    y[row] += y0;
    y[row + 3] += y3;
    y[row + 1] += y1;
    y[row + 2] += y2;
    return (x0 * y0 + x1 * y1) + (x2 * y2 + x3 * y3);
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

    /** The next row's columns: those that {@link SlicedMatrix#add} does not pass over must rise. */
    void addRow(int[] columns, int count) {
      if (sliceDiagonals.length < width + count) {
        sliceDiagonals = Arrays.copyOf(sliceDiagonals, width + count);
      }
      int at = 0;
      for (int i = 0; i < count; i++) {
        if (columns[i] >= row && columns[i] < rows) {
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
