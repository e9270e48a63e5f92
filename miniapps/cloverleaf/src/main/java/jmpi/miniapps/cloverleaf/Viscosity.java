package jmpi.miniapps.cloverleaf;

/**
 * Wilkins's artificial viscosity, which spreads a shock over a few cells: an extra pressure where
 * the gas is compressed along the pressure gradient.
 */
final class Viscosity {
  private static final double SMALL = 1e-16;

  private Viscosity() {}

  /** Needs the pressure of this row and of those on either side. */
  static void updateRow(Fields fields, int y) {
    Chunk chunk = fields.chunk;
    double[] u = fields.xVelocity.row(y);
    double[] uAbove = fields.xVelocity.row(y + 1);
    double[] v = fields.yVelocity.row(y);
    double[] vAbove = fields.yVelocity.row(y + 1);
    double[] density = fields.density.row(y);
    double[] pressure = fields.pressure.row(y);
    double[] pressureBelow = fields.pressure.row(y - 1);
    double[] pressureAbove = fields.pressure.row(y + 1);
    double[] viscosity = fields.viscosity.row(y);
    double dx = chunk.mesh.dx();
    double dy = chunk.mesh.dy();
    double over2dx = 0.5 / dx;
    double over2dy = 0.5 / dy;
    int end = chunk.end;
    for (int i = Chunk.HALO; i < end; i++) {
      double uJump = (u[i + 1] + uAbove[i + 1]) - (u[i] + uAbove[i]);
      double vJump = (vAbove[i] + vAbove[i + 1]) - (v[i] + v[i + 1]);
      if (dx * uJump + dy * vJump >= 0) {
        viscosity[i] = 0;
        continue;
      }
      double shear =
          (uAbove[i] + uAbove[i + 1] - u[i] - u[i + 1]) * over2dy
              + (v[i + 1] + vAbove[i + 1] - v[i] - vAbove[i]) * over2dx;
      double px = (pressure[i + 1] - pressure[i - 1]) * over2dx;
      double py = (pressureAbove[i] - pressureBelow[i]) * over2dy;
      double strainRate =
          (uJump * over2dx * px * px + vJump * over2dy * py * py + shear * px * py)
              / Math.max(px * px + py * py, SMALL);
      viscosity[i] =
          strainRate > 0
              ? 0
              : 2 * density[i] * squaredWidth(dx, dy, px, py) * strainRate * strainRate;
    }
  }

  /** The square of a cell's width in the direction (px, py). */
  private static double squaredWidth(double dx, double dy, double px, double py) {
    double px2 = Math.max(px * px, SMALL * SMALL);
    double py2 = Math.max(py * py, SMALL * SMALL);
    boolean leavesBySide = dx * dx * py2 < dy * dy * px2;
    return (px2 + py2) * (leavesBySide ? dx * dx / px2 : dy * dy / py2);
  }
}
