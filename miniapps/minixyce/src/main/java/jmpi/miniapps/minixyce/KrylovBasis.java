package jmpi.miniapps.minixyce;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;

/**
 * Orthonormal vectors, grown by modified Gram-Schmidt with two reductions for each new vector
 * rather than one for each old vector.
 *
 * <p>Modified Gram-Schmidt takes its projections one after another, each from what the others have
 * left. Those projections h solve (I + L) h = V'w, where L is the lower triangle of V'V: the trace
 * of overlap that rounding leaves between the vectors. So V'w can be reduced at once, and the new
 * row of L travels with the norm.
 */
final class KrylovBasis {
  /** The elements worked on at a time, so that a block of every vector fits in cache. */
  private static final int BLOCK = 1024;

  private static final int FEWEST_SUMS = 16;

  private final Communicator world;
  private final int rows;
  private final double[][] vectors;
  private final double[][] overlaps;
  private final double[] sums;

  /**
   * At n, a view of the sums from 0 to n and a few more. The library keeps its plans for only the
   * latest few lengths of a reduction, and would make a new one for each of n + 1 lengths in turn.
   */
  private final Data[] sumsUpTo;

  KrylovBasis(Communicator world, int rows, int capacity) {
    this.world = world;
    this.rows = rows;
    vectors = new double[capacity][rows];
    overlaps = new double[capacity][capacity];
    sums = new double[capacity];
    sumsUpTo = new Data[capacity];
    Arrays.setAll(sumsUpTo, n -> Data.of(sums, 0, Math.min(capacity, roundedUp(n + 1))));
  }

  private static int roundedUp(int count) {
    return Math.max(FEWEST_SUMS, Integer.highestOneBit(2 * count - 1));
  }

  double[] vector(int n) {
    return vectors[n];
  }

  /**
   * Collective: makes vector n a unit vector orthogonal to those before it. Sets the first n of
   * {@code parts} to what it had along each of them, and part n to the length that was left.
   */
  void orthonormalize(int n, double[] parts) {
    double[] w = vectors[n];
    if (n > 0) {
      project(n, parts);
    }
    Arrays.fill(sums, 0);
    for (int start = 0; start < rows; start += BLOCK) {
      int end = Math.min(start + BLOCK, rows);
      for (int j = 0; j < n; j++) {
        Vectors.addMultiple(w, -parts[j], vectors[j], start, end);
      }
      addDots(w, n + 1, start, end);
    }
    world.allReduce(sumsUpTo[n], Op.SUM);
    parts[n] = Math.sqrt(sums[n]);
    if (parts[n] > 0) {
      Vectors.scale(w, 1 / parts[n]);
      for (int j = 0; j < n; j++) {
        overlaps[n][j] = sums[j] / parts[n];
      }
    }
  }

  private void project(int n, double[] parts) {
    Arrays.fill(sums, 0);
    for (int start = 0; start < rows; start += BLOCK) {
      addDots(vectors[n], n, start, Math.min(start + BLOCK, rows));
    }
    world.allReduce(sumsUpTo[n - 1], Op.SUM);
    for (int j = 0; j < n; j++) {
      parts[j] = sums[j] - Vectors.dot(overlaps[j], parts, 0, j);
    }
  }

  private void addDots(double[] w, int count, int start, int end) {
    for (int j = 0; j < count; j++) {
      sums[j] += Vectors.dot(vectors[j], w, start, end);
    }
  }

  /** Adds a weighted sum of the first {@code count} vectors to {@code x}. */
  void addCombination(double[] x, double[] weights, int count) {
    for (int start = 0; start < rows; start += BLOCK) {
      for (int j = 0; j < count; j++) {
        Vectors.addMultiple(x, weights[j], vectors[j], start, Math.min(start + BLOCK, rows));
      }
    }
  }
}
