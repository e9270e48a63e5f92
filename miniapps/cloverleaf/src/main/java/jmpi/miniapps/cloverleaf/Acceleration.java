package jmpi.miniapps.cloverleaf;

/** Newton's law: the pressure and viscosity of the four cells around a node push it. */
final class Acceleration {
  private Acceleration() {}

  /** Needs the density, pressure and viscosity of the cells around this row of nodes. */
  static void applyToRow(Fields fields, int y, double dt) {
    Chunk chunk = fields.chunk;
    double[] density = fields.density.row(y);
    double[] pressure = fields.pressure.row(y);
    double[] viscosity = fields.viscosity.row(y);
    double[] densityBelow = fields.density.row(y - 1);
    double[] pressureBelow = fields.pressure.row(y - 1);
    double[] viscosityBelow = fields.viscosity.row(y - 1);
    double[] u = fields.xVelocity.row(y);
    double[] v = fields.yVelocity.row(y);
    double xScale = 2 * dt / chunk.mesh.dx();
    double yScale = 2 * dt / chunk.mesh.dy();
    int start = Chunk.HALO;
    int end = chunk.end + 1;

    // One node's cells to the right are the next node's cells to the left.
    double upperLeft = pressure[start - 1] + viscosity[start - 1];
    double lowerLeft = pressureBelow[start - 1] + viscosityBelow[start - 1];
    double leftDensity = density[start - 1] + densityBelow[start - 1];
    for (int i = start; i < end; i++) {
      double upperRight = pressure[i] + viscosity[i];
      double lowerRight = pressureBelow[i] + viscosityBelow[i];
      double rightDensity = density[i] + densityBelow[i];
      double overDensity = 1 / (leftDensity + rightDensity);
      u[i] -= xScale * overDensity * ((upperRight - upperLeft) + (lowerRight - lowerLeft));
      v[i] -= yScale * overDensity * ((upperRight - lowerRight) + (upperLeft - lowerLeft));
      upperLeft = upperRight;
      lowerLeft = lowerRight;
      leftDensity = rightDensity;
    }
  }
}
