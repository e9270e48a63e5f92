package jmpi.miniapps.minixyce;

/**
 * The small problem inside GMRES: the weights of the basis vectors that leave the least residual.
 * Givens rotations keep its Hessenberg matrix triangular as columns arrive. Every rank solves it.
 */
final class LeastSquares {
  /** A pivot this far below the longest column is rounding error: the matrix is singular. */
  private static final double NEGLIGIBLE = 1e-15;

  private final double[][] columns;
  private final double[] cosines;
  private final double[] sines;
  private final double[] rightSide;
  private final double[] weights;
  private double longestColumn;
  private int size;

  LeastSquares(int capacity) {
    columns = new double[capacity][capacity + 1];
    cosines = new double[capacity];
    sines = new double[capacity];
    rightSide = new double[capacity + 1];
    weights = new double[capacity];
  }

  void reset(double residual) {
    size = 0;
    longestColumn = 0;
    rightSide[0] = residual;
  }

  int size() {
    return size;
  }

  double residual() {
    return Math.abs(rightSide[size]);
  }

  /** Where the next column is to be put, before {@link #acceptColumn}. */
  double[] nextColumn() {
    return columns[size];
  }

  /** Takes in the next column, unless it adds nothing to those before. */
  boolean acceptColumn() {
    double[] column = columns[size];
    longestColumn = Math.max(longestColumn, Math.sqrt(Vectors.dot(column, column, 0, size + 2)));
    for (int i = 0; i < size; i++) {
      double upper = column[i];
      column[i] = cosines[i] * upper + sines[i] * column[i + 1];
      column[i + 1] = cosines[i] * column[i + 1] - sines[i] * upper;
    }
    double pivot = Math.hypot(column[size], column[size + 1]);
    if (pivot <= NEGLIGIBLE * longestColumn) {
      return false;
    }
    cosines[size] = column[size] / pivot;
    sines[size] = column[size + 1] / pivot;
    column[size] = pivot;
    rightSide[size + 1] = -sines[size] * rightSide[size];
    rightSide[size] *= cosines[size];
    size++;
    return true;
  }

  /** The first {@link #size} elements are the weights. */
  double[] solve() {
    for (int i = size - 1; i >= 0; i--) {
      double rest = rightSide[i];
      for (int j = i + 1; j < size; j++) {
        rest -= columns[j][i] * weights[j];
      }
      weights[i] = rest / columns[i][i];
    }
    return weights;
  }
}
