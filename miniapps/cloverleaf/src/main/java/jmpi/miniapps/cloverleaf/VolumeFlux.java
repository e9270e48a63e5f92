package jmpi.miniapps.cloverleaf;

/**
 * The volume that each face sweeps as it moves with the gas: for half a step at the old velocity,
 * and for the other half at the new. A row's faces are those to its cells' left, right and top; the
 * chunk's bottom faces belong to row -1.
 */
final class VolumeFlux {
  private VolumeFlux() {}

  /** Before the acceleration: sets a row's fluxes to those of half a step. */
  static void firstHalf(Fields fields, int y, double dt) {
    sweep(fields, y, dt, fields.zeros, fields.zeros);
  }

  /** After the acceleration: completes a row's fluxes. */
  static void secondHalf(Fields fields, int y, double dt) {
    sweep(fields, y, dt, fields.xVolumeFlux.row(y), fields.yVolumeFlux.row(y + 1));
  }

  private static void sweep(
      Fields fields, int y, double dt, double[] sideSoFar, double[] topSoFar) {
    double[] uBelow = fields.xVelocity.row(y);
    double[] uAbove = fields.xVelocity.row(y + 1);
    double[] vAbove = fields.yVelocity.row(y + 1);
    double[] side = fields.xVolumeFlux.row(y);
    double[] top = fields.yVolumeFlux.row(y + 1);
    double sideScale = 0.25 * dt * fields.chunk.mesh.dy();
    double topScale = 0.25 * dt * fields.chunk.mesh.dx();
    int end = fields.chunk.end + 1;
    for (int i = Chunk.HALO; i < end; i++) {
      double topSwept = topSoFar[i] + topScale * (vAbove[i] + vAbove[i + 1]);
      side[i] = sideSoFar[i] + sideScale * (uBelow[i] + uAbove[i]);
      top[i] = topSwept;
    }
  }
}
