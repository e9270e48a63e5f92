package jmpi.miniapps.laplace;

import java.util.Arrays;

/** The rows that one thread relaxes, from {@code first} up to but not including {@code end}. */
final class Band {
  private final int first;
  private final int end;

  // The JIT compiler vectorises a loop only if it never reads below the index that it writes, and
  // takes an element-wise maximum faster than a running one. Hence these two rows.
  private final double[] averages;
  private final double[] changes;

  Band(int first, int end, int columns) {
    this.first = first;
    this.end = end;
    averages = new double[columns];
    changes = new double[columns];
  }

  /** Sets each cell of {@code next} to its neighbours' mean, and gives the largest change. */
  double relax(double[][] grid, double[][] next) {
    Arrays.fill(changes, 0);
    for (int row = first; row < end; row++) {
      average(grid[row - 1], grid[row], grid[row + 1]);
      noteChanges(grid[row]);
      System.arraycopy(averages, 0, next[row], 1, averages.length);
    }
    double largest = 0;
    for (double change : changes) {
      largest = Math.max(largest, change);
    }
    return largest;
  }

  private void average(double[] above, double[] row, double[] below) {
    double[] means = averages;
    for (int i = 0; i < means.length; i++) {
      means[i] = 0.25 * (below[i + 1] + above[i + 1] + row[i + 2] + row[i]);
    }
  }

  private void noteChanges(double[] row) {
    double[] means = averages;
    double[] largest = changes;
    for (int i = 0; i < largest.length; i++) {
      largest[i] = Math.max(largest[i], Math.abs(means[i] - row[i + 1]));
    }
  }
}
