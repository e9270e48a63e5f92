package jmpi.miniapps.minixyce;

/**
 * A generated chain of equal stages behind a square wave. A stage is a resistor, then perhaps an
 * inductor, and a capacitor from their end to the ground.
 */
record Ladder(long stages, boolean hasInductors) implements Circuit {
  private static final double OHMS = 1e3;
  private static final double HENRIES = 1e-9;
  private static final double FARADS = 1e-9;
  private static final Waveform SQUARE_WAVE = new Waveform.Pulse(0, 1, 1e-6, 0, 1e-6, 0, 0);

  @Override
  public String name() {
    return (hasInductors ? "rlc" : "rc") + "_ladder_" + stages;
  }

  @Override
  public String defaultOutput() {
    return name() + PrnFile.ENDING;
  }

  @Override
  public Unknowns unknowns() {
    return hasInductors ? new Unknowns(2 * stages + 1, 1, stages) : new Unknowns(stages + 1, 1, 0);
  }

  @Override
  public long roughDeviceCount() {
    return (hasInductors ? 3 : 2) * stages;
  }

  @Override
  public void describe(Devices devices) {
    long node = 1;
    devices.voltageSource(node, Devices.GROUND, SQUARE_WAVE);
    for (long stage = 0; stage < stages; stage++) {
      devices.resistor(node, node + 1, OHMS);
      node++;
      if (hasInductors) {
        devices.inductor(node, node + 1, HENRIES);
        node++;
      }
      devices.capacitor(node, Devices.GROUND, FARADS);
    }
  }
}
