package jmpi.internal.bench.model;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * Least squares with no term below zero: a negative cost can fit the samples, and then predict a
 * negative time. It tries every set of terms, and so is for a few of them.
 */
final class LeastSquares {
  static final int MAX_TERMS = 12;

  private LeastSquares() {}

  static double[] nonNegative(double[][] rows, double[] targets) {
    RealMatrix matrix = new Array2DRowRealMatrix(rows);
    RealVector wanted = new ArrayRealVector(targets);
    return IntStream.range(0, 1 << matrix.getColumnDimension())
        .mapToObj(used -> solve(matrix, wanted, used))
        .filter(terms -> terms.getMinValue() >= 0)
        .min(Comparator.comparingDouble(terms -> matrix.operate(terms).getDistance(wanted)))
        .orElseThrow()
        .toArray();
  }

  /** Solves for the terms whose bits are set, and leaves the others 0. */
  private static RealVector solve(RealMatrix matrix, RealVector wanted, int used) {
    RealMatrix scaled = matrix.createMatrix(matrix.getRowDimension(), matrix.getColumnDimension());
    RealVector scales = new ArrayRealVector(matrix.getColumnDimension());
    for (int term = 0; term < scales.getDimension(); term++) {
      RealVector column = matrix.getColumnVector(term);
      if ((used >> term & 1) == 1 && column.getNorm() > 0) {
        // Columns of unit length keep a small term from being taken for rounding.
        scales.setEntry(term, 1 / column.getNorm());
        scaled.setColumnVector(term, column.unitVector());
      }
    }
    return new SingularValueDecomposition(scaled)
        .getSolver()
        .solve(wanted)
        .ebeMultiply(scales)
        .mapAdd(0);
  }
}
