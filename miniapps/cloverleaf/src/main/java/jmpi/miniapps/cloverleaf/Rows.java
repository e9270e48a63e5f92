package jmpi.miniapps.cloverleaf;

/**
 * A quantity as one array for each row, with column x at index {@code x + Chunk.HALO}.
 *
 * <p>The layout is for the JIT compiler, which cannot tell whether two arrays are the same. It
 * turns a loop into vector instructions only if the loop reads at the index that it writes, or at a
 * constant distance beyond. A step in y must therefore be another array, not another offset.
 */
final class Rows {
  /** The rows in a window: a power of two. */
  private static final int WINDOW = 4;

  private final double[][] rows;
  private final int mask;
  private final double[] displaced;

  private Rows(double[][] rows, int mask, int width) {
    this.rows = rows;
    this.mask = mask;
    displaced = new double[width];
  }

  /** Every row of a chunk and its halo. */
  static Rows covering(Chunk chunk) {
    return of(new double[chunk.ny + Chunk.MARGIN][chunk.width]);
  }

  /** Rows that cover a chunk and its halo already. */
  static Rows of(double[][] rows) {
    return new Rows(rows, -1, rows[0].length);
  }

  /** Only the latest few rows: enough for what a sweep needs briefly, and it stays in cache. */
  static Rows window(Chunk chunk) {
    return new Rows(new double[WINDOW][chunk.width], WINDOW - 1, chunk.width);
  }

  double[] row(int y) {
    return rows[(y + Chunk.HALO) & mask];
  }

  /** Copies a block, whose first value is at {@code left} in row {@code bottom}, to a buffer. */
  void copyOut(int left, int bottom, int width, int height, double[] buffer, int at) {
    for (int i = 0; i < height; i++) {
      System.arraycopy(rows[Chunk.HALO + bottom + i], left, buffer, at + i * width, width);
    }
  }

  /** The reverse of {@link #copyOut}. */
  void copyIn(int left, int bottom, int width, int height, double[] buffer, int at) {
    for (int i = 0; i < height; i++) {
      System.arraycopy(buffer, at + i * width, rows[Chunk.HALO + bottom + i], left, width);
    }
  }

  /** In every row, sets the value at one index to a multiple of that at another. */
  void copyColumn(int from, int to, double factor) {
    for (double[] row : rows) {
      row[to] = factor * row[from];
    }
  }

  /**
   * For each index of row y, the value one step further along an axis. Along x this is a copy,
   * which lasts until the next call.
   */
  double[] next(int y, Axis axis) {
    if (axis == Axis.Y) {
      return row(y + 1);
    }
    System.arraycopy(row(y), 1, displaced, 0, displaced.length - 1);
    return displaced;
  }
}
