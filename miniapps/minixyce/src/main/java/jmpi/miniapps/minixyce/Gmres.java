package jmpi.miniapps.minixyce;

import jmpi.Communicator;
import jmpi.miniapps.common.CFormat;

/** Restarted GMRES without a preconditioner. Its figures are those of the latest solve. */
final class Gmres {
  // The solver has stalled when so many restarts in a row fail to bring the residual down so far.
  private static final int PATIENCE = 100;
  private static final double PROGRESS = 0.999;

  /** A residual this small beside the right-hand side is as good as rounding allows. */
  private static final double ROUNDING = 1e-14;

  private static final double SMALL_SOURCES = 1e-6;
  private static final double LEAST_SCALE = 1e-9;

  private final Communicator world;
  private final double tolerance;
  private final int restartLength;
  private final long maxRestarts;
  private final KrylovBasis basis;
  private final LeastSquares leastSquares;
  private final double[] norm = new double[1];
  private long iterations;
  private long restarts;
  private double goal;
  private double residual;

  Gmres(Communicator world, int rows, int restartLength, long maxRestarts, double tolerance) {
    this.world = world;
    this.tolerance = tolerance;
    this.restartLength = restartLength;
    this.maxRestarts = maxRestarts;
    basis = new KrylovBasis(world, rows, restartLength + 1);
    leastSquares = new LeastSquares(restartLength);
  }

  /**
   * Collective: improves the guess x until the length of b - A x is within the tolerance, and tells
   * whether it got there. Reductions give every rank the same bits, so all take the same branches.
   */
  boolean solve(LinearOperator a, double[] b, double[] x) {
    iterations = 0;
    // With sources of picoamperes, even x = 0 would be within an absolute tolerance.
    double size = Vectors.norm(world, b);
    goal = size == 0 ? tolerance : tolerance * Math.clamp(size / SMALL_SOURCES, LEAST_SCALE, 1);
    double milestone = Double.POSITIVE_INFINITY;
    long milestoneRestart = 0;
    for (restarts = 0; ; restarts++) {
      a.multiply(x, basis.vector(0));
      Vectors.subtractFrom(b, basis.vector(0));
      basis.orthonormalize(0, norm);
      residual = norm[0];
      if (residual <= goal || !Double.isFinite(residual)) {
        return residual <= goal;
      }
      if (residual < PROGRESS * milestone) {
        milestone = residual;
        milestoneRestart = restarts;
      } else if (restarts - milestoneRestart >= PATIENCE) {
        return residual <= Math.max(tolerance, ROUNDING * size);
      }
      runCycle(a, x);
      if (residual <= goal || restarts == maxRestarts) {
        return residual <= goal;
      }
    }
  }

  /** Why the latest solve failed, and what may help. */
  String failure() {
    return restarts == maxRestarts
        ? CFormat.format(
            "GMRES still had a residual of %.3g at the limit of %d restarts; raise --max_restarts",
            residual, restarts)
        : CFormat.format(
            "GMRES stalled at a residual of %.3g after %d restarts. The circuit may have no"
                + " solution (a loop of sources and inductors, or a current with no path), or need"
                + " a larger --restart or --tolerance",
            residual, restarts);
  }

  private void runCycle(LinearOperator a, double[] x) {
    leastSquares.reset(residual);
    for (int n = 1; n <= restartLength && residual > goal; n++) {
      iterations++;
      a.multiply(basis.vector(n - 1), basis.vector(n));
      basis.orthonormalize(n, leastSquares.nextColumn());
      if (!leastSquares.acceptColumn()) {
        break;
      }
      residual = leastSquares.residual();
    }
    basis.addCombination(x, leastSquares.solve(), leastSquares.size());
  }

  /** Over all restarts. */
  long iterations() {
    return iterations;
  }

  long restarts() {
    return restarts;
  }

  double residual() {
    return residual;
  }
}
