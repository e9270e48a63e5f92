package jmpi.miniapps.minixyce;

import org.jspecify.annotations.Nullable;

/** Solves A x + the diodes' currents = b. Without diodes, that is one solve by GMRES. */
final class Newton {
  private static final int MAX_ITERATIONS = 200;

  private final Gmres gmres;
  private final @Nullable Diodes diodes;
  private final double[] linearized;
  private long iterations;
  private long restarts;
  private boolean unsettled;

  Newton(Gmres gmres, @Nullable Diodes diodes, int rows) {
    this.gmres = gmres;
    this.diodes = diodes;
    linearized = new double[diodes == null ? 0 : rows];
  }

  /** Collective: improves the guess x, and tells whether it got to a solution. */
  boolean solve(LinearOperator a, double[] b, double[] x) {
    iterations = 0;
    restarts = 0;
    if (diodes == null) {
      return solveLinear(a, b, x);
    }
    LinearOperator jacobian = diodes.addedTo(a);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      System.arraycopy(b, 0, linearized, 0, b.length);
      diodes.linearize(linearized);
      if (!solveLinear(jacobian, linearized, x)) {
        return false;
      }
      if (diodes.moveTo(x)) {
        return true;
      }
    }
    unsettled = true;
    return false;
  }

  private boolean solveLinear(LinearOperator a, double[] b, double[] x) {
    boolean solved = gmres.solve(a, b, x);
    iterations += gmres.iterations();
    restarts += gmres.restarts();
    return solved;
  }

  /** Why the latest solve failed, and what may help. */
  String failure() {
    return unsettled
        ? "the diodes' voltages did not settle in %d Newton iterations; try a smaller --tolerance"
            .formatted(MAX_ITERATIONS)
        : gmres.failure();
  }

  /** Those of GMRES in the latest solve. */
  long iterations() {
    return iterations;
  }

  long restarts() {
    return restarts;
  }

  double residual() {
    return gmres.residual();
  }
}
