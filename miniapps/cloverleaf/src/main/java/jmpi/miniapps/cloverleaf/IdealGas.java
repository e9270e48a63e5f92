package jmpi.miniapps.cloverleaf;

/** The equation of state. */
final class IdealGas {
  /** The ratio of specific heats. */
  static final double GAMMA = 1.4;

  private IdealGas() {}

  static double pressure(double density, double energy) {
    return (GAMMA - 1) * density * energy;
  }

  static void pressures(double[] density, double[] energy, double[] pressure) {
    for (int i = 0; i < pressure.length; i++) {
      pressure[i] = pressure(density[i], energy[i]);
    }
  }

  /** Sets the pressure in one row of cells, and in its halo. */
  static void updateRow(Fields fields, int y) {
    pressures(fields.density.row(y), fields.energy.row(y), fields.pressure.row(y));
  }
}
