package jmpi.miniapps.minife;

import static jmpi.miniapps.minife.SlicedMatrix.MARGIN;

import jmpi.Op;
import jmpi.internal.text.CommandException;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Run;

/** Compares the computed temperatures near the middle of the cube with the analytic ones. */
final class Verification {
  private static final double TOLERANCE = 0.06;
  private static final double RADIUS = 0.05;

  /** The highest sine in the series, which leaves an error below 1e-6 near the middle. */
  private static final int HIGHEST_MODE = 79;

  private final Mesh mesh;
  private final double[] solution;
  private double largestError;

  private Verification(Mesh mesh, double[] solution) {
    this.mesh = mesh;
    this.solution = solution;
  }

  /** Collective: returns the largest error, or fails the run if that is too large. */
  static double check(Run run, Mesh mesh, double[] solution) {
    run.print("verifying solution at ~ (0.5, 0.5, 0.5) ...\n");
    Verification verification = new Verification(mesh, solution);
    middle(mesh).intersection(mesh.nodes()).forEach(verification::compare);
    double error = run.world().allReduce(verification.largestError, Op.MAX);
    run.printf("max absolute error is %g\n", error);
    run.check(
        () -> {
          if (Double.isNaN(error) || error > TOLERANCE) {
            throw CommandException.failed(
                CFormat.format(
                    "the solution is %g from the analytic one, where %g is allowed",
                    error, TOLERANCE));
          }
        });
    run.printf("solution matches analytic solution to within %g or better.\n", TOLERANCE);
    return error;
  }

  /** The nodes within the radius of the middle along each axis, or else the nearest to it. */
  private static Box middle(Mesh mesh) {
    Box box = mesh.allNodes();
    for (int axis = Box.X; axis <= Box.Z; axis++) {
      int last = box.high(axis) - 1;
      int first = last / 2;
      while (first > 0 && 0.5 - mesh.coordinate(axis, first - 1) < RADIUS) {
        first--;
      }
      box = box.with(axis, first, last - first + 1);
    }
    return box;
  }

  private void compare(int x, int y, int z) {
    double exact =
        temperature(
            mesh.coordinate(Box.X, x), mesh.coordinate(Box.Y, y), mesh.coordinate(Box.Z, z));
    double computed = solution[MARGIN + mesh.column(x, y, z)];
    largestError = Math.max(largestError, Math.abs(computed - exact));
  }

  /**
   * The temperature in a unit cube with a unit heat source, whose face x = 1 is held at 1 and the
   * others at 0: a sine series in y and z, each of whose terms is solved exactly along x.
   */
  static double temperature(double x, double y, double z) {
    if (x == 1) {
      return 1;
    }
    double sum = 0;
    for (int m = 1; m <= HIGHEST_MODE; m += 2) {
      double alongY = Math.sin(m * Math.PI * y) / m;
      for (int n = 1; n <= HIGHEST_MODE; n += 2) {
        double rate = Math.PI * Math.sqrt(m * m + n * n);
        // Ratios of sinh and cosh, written with exponentials that cannot overflow.
        double fromLow = Math.exp(-rate * x);
        double fromHigh = Math.exp(-rate * (1 - x));
        double across = fromLow * fromHigh;
        double hotFace = (fromHigh - across * fromLow) / (1 - across * across);
        double source = (1 - (fromLow + fromHigh) / (1 + across)) / (rate * rate);
        sum += alongY * Math.sin(n * Math.PI * z) / n * (hotFace + source);
      }
    }
    return 16 / (Math.PI * Math.PI) * sum;
  }
}
