package jmpi.miniapps.minimd;

/**
 * The state of the whole system after a step.
 *
 * @param energy the potential energy of an atom
 */
record Thermo(int step, double temperature, double energy, double pressure) {
  /** From the sum of m v v. The centre of mass is taken to be at rest. */
  static double temperature(Units units, double massTimesSquares, long atoms) {
    return units.kineticEnergy * massTimesSquares / (units.boltzmann * (3.0 * atoms - 3));
  }

  /** The virial theorem. */
  static double pressure(Units units, double massTimesSquares, double virial, double volume) {
    return units.pressure * (units.kineticEnergy * massTimesSquares + virial) / (3 * volume);
  }
}
