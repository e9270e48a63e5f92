package jmpi.miniapps.cloverleaf;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.miniapps.common.Run;

/** Totals over the whole mesh, but for the pressure, which is the mean. */
record Summary(
    double volume, double mass, double pressure, double internalEnergy, double kineticEnergy) {

  /** Collective. */
  static Summary of(Communicator world, Fields fields) {
    double[] sums = new double[3];
    for (int y = 0; y < fields.chunk.ny; y++) {
      addRow(fields, y, sums);
    }
    world.allReduce(Data.of(sums), Op.SUM);
    Mesh mesh = fields.chunk.mesh;
    double cellVolume = mesh.cellVolume();
    double volume = cellVolume * (double) mesh.cells();
    double internalEnergy = cellVolume * sums[1];
    // An ideal gas's pressure is proportional to its internal energy per volume.
    double pressure = IdealGas.pressure(1 / volume, internalEnergy);
    return new Summary(
        volume, cellVolume * sums[0], pressure, internalEnergy, cellVolume * sums[2]);
  }

  /** Adds a row's mass, internal energy and kinetic energy, each per volume. */
  private static void addRow(Fields fields, int y, double[] sums) {
    double[] density = fields.density.row(y);
    double[] energy = fields.energy.row(y);
    double[] u = fields.xVelocity.row(y);
    double[] uAbove = fields.xVelocity.row(y + 1);
    double[] v = fields.yVelocity.row(y);
    double[] vAbove = fields.yVelocity.row(y + 1);
    double mass = 0;
    double internal = 0;
    double kinetic = 0;
    int end = fields.chunk.end;
    for (int i = Chunk.HALO; i < end; i++) {
      mass += density[i];
      internal += density[i] * energy[i];
      kinetic += density[i] * 0.5 * (meanSquare(u, uAbove, i) + meanSquare(v, vAbove, i));
    }
    sums[0] += mass;
    sums[1] += internal;
    sums[2] += kinetic;
  }

  /** The mean over a cell's four corners. */
  private static double meanSquare(double[] below, double[] above, int i) {
    double left = below[i] * below[i] + above[i] * above[i];
    double right = below[i + 1] * below[i + 1] + above[i + 1] * above[i + 1];
    return 0.25 * (left + right);
  }

  void requireFinite() {
    Run.requireFinite("the mass", mass);
    Run.requireFinite("the internal energy", internalEnergy);
    Run.requireFinite("the kinetic energy", kineticEnergy);
  }
}
