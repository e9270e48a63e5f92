package jmpi.miniapps.minimd;

/** LAMMPS's systems of units, with the original's values of the constants. */
enum Units {
  /** Reduced units, in which every constant is 1. */
  LJ(1, 1, 1, 1),
  /** Angstroms, picoseconds, grams a mole, electronvolts, kelvins and bars. */
  METAL(1.036427e-4, 8.617343e-5, 1.602176e6, 2 * 524287.985533);

  /** Energy for each unit of mass times velocity squared. */
  final double kineticEnergy;

  final double boltzmann;

  /** Pressure for each unit of energy over volume. */
  final double pressure;

  /** What the original multiplies the energy an atom by, for no physical reason, to print U. */
  final double printedEnergy;

  Units(double kineticEnergy, double boltzmann, double pressure, double printedEnergy) {
    this.kineticEnergy = kineticEnergy;
    this.boltzmann = boltzmann;
    this.pressure = pressure;
    this.printedEnergy = printedEnergy;
  }
}
