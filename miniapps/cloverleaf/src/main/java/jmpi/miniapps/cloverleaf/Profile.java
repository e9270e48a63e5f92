package jmpi.miniapps.cloverleaf;

import jmpi.Op;
import jmpi.miniapps.common.Run;

/** Where the time goes, for a deck that says {@code profiler_on}. */
final class Profile {
  enum Part {
    TIMESTEP("Viscosity, Timestep"),
    PREDICTOR("PdV Predictor"),
    CORRECTOR("Acceleration, PdV"),
    CELL_ADVECTION("Cell Advection"),
    MOMENTUM_ADVECTION("Momentum Advection"),
    HALO("Halo Exchange"),
    OUTPUT("Summary, Visit");

    private final String label;

    Part(String label) {
      this.label = label;
    }
  }

  private final double[] seconds = new double[Part.values().length];
  private double lastReading;

  void start() {
    lastReading = Run.seconds();
  }

  /** Charges the time since the last call to a part. */
  @SuppressWarnings("EnumOrdinal") // An EnumMap would box a Double on every call.
  void charge(Part part) {
    double now = Run.seconds();
    seconds[part.ordinal()] += now - lastReading;
    lastReading = now;
  }

  /** Collective: prints each part's mean over the ranks. */
  void print(Run run, double wallClock) {
    run.printf("\n%-23s%16s%16s\n", "Profiler Output", "Time", "Percentage");
    Part[] parts = Part.values();
    for (int n = 0; n < parts.length; n++) {
      double mean = run.world().allReduce(seconds[n], Op.SUM) / run.world().size();
      run.printf("%-22s:%16.4f%16.4f\n", parts[n].label, mean, 100 * mean / wallClock);
    }
  }
}
