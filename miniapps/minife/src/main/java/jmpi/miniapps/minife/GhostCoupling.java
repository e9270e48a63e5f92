package jmpi.miniapps.minife;

import static jmpi.miniapps.minife.SlicedMatrix.MARGIN;

/**
 * The entries of a rank's rows that lie in ghost columns, as compressed sparse rows. Kept apart,
 * they let the rest of a product run while the ghosts' values are on their way.
 */
final class GhostCoupling {
  private static final int NO_ENTRIES = -1;

  private final int firstGhost;
  private final int[] place;
  private final int[] rows;
  private final int[] firstEntry;
  private final int[] ghosts;
  private final double[] values;

  private GhostCoupling(Builder builder) {
    firstGhost = builder.place.length;
    place = builder.place;
    rows = builder.rows.toArray();
    firstEntry = builder.firstEntry.toArray();
    ghosts = builder.ghosts.toArray();
    values = new double[ghosts.length];
  }

  long bytes() {
    return (long) (Double.BYTES + Integer.BYTES) * values.length
        + Integer.BYTES * (2L * rows.length + place.length);
  }

  /** Adds {@code terms[first + i]} to a row for each ghost among the {@code columns[i]}. */
  void add(int row, int[] columns, double[] terms, int first) {
    if (place[row] == NO_ENTRIES) {
      return;
    }
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] >= firstGhost) {
        int at = firstEntry[place[row]];
        while (ghosts[at] != columns[i] - firstGhost) {
          at++;
        }
        values[at] += terms[first + i];
      }
    }
  }

  /** Zeroes a row's entries in the marked columns, or all if {@code whole}; returns their sum. */
  double clear(int row, boolean[] marked, boolean whole) {
    if (place[row] == NO_ENTRIES) {
      return 0;
    }
    double sum = 0;
    for (int at = firstEntry[place[row]]; at < firstEntry[place[row] + 1]; at++) {
      if (whole || marked[firstGhost + ghosts[at]]) {
        sum += values[at];
        values[at] = 0;
      }
    }
    return sum;
  }

  /** Adds the ghosts' share of A x to y, and returns the dot product of x and that share. */
  double multiplyAdd(double[] ghostValues, double[] x, double[] y) {
    double dot = 0;
    for (int i = 0; i < rows.length; i++) {
      double sum = 0;
      for (int at = firstEntry[i]; at < firstEntry[i + 1]; at++) {
        sum += values[at] * ghostValues[ghosts[at]];
      }
      y[MARGIN + rows[i]] += sum;
      dot += x[MARGIN + rows[i]] * sum;
    }
    return dot;
  }

  /** Takes the pattern, a row at a time and in order. */
  static final class Builder {
    private final int[] place;
    private final Ints rows = new Ints();
    private final Ints firstEntry = new Ints();
    private final Ints ghosts = new Ints();
    private int row;

    Builder(int rowCount) {
      place = new int[rowCount];
      firstEntry.add(0);
    }

    /** The next row's columns, of which only the ghosts are kept. */
    void addRow(int[] columns, int count) {
      int before = ghosts.size();
      for (int i = 0; i < count; i++) {
        if (columns[i] >= place.length) {
          ghosts.add(columns[i] - place.length);
        }
      }
      place[row] = NO_ENTRIES;
      if (ghosts.size() > before) {
        place[row] = rows.size();
        rows.add(row);
        firstEntry.add(ghosts.size());
      }
      row++;
    }

    GhostCoupling build() {
      return new GhostCoupling(this);
    }
  }
}
