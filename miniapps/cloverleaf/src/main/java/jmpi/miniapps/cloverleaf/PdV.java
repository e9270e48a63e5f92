package jmpi.miniapps.cloverleaf;

/** Compression: a cell's density and energy change as its faces sweep out the volume fluxes. */
final class PdV {
  private final Fields fields;
  private final double[] predictedDensity;
  private final double[] predictedEnergy;

  PdV(Fields fields) {
    this.fields = fields;
    predictedDensity = new double[fields.chunk.width];
    predictedEnergy = new double[fields.chunk.width];
  }

  /** From the fluxes of half a step, sets the pressure of the step's middle. Changes no more. */
  void predictRow(int y) {
    compress(y, predictedDensity, predictedEnergy);
    IdealGas.pressures(predictedDensity, predictedEnergy, fields.pressure.row(y));
  }

  /** From the whole fluxes and the predicted pressure, sets density and energy. */
  void correctRow(int y) {
    compress(y, fields.density.row(y), fields.energy.row(y));
  }

  private void compress(int y, double[] newDensity, double[] newEnergy) {
    double[] density = fields.density.row(y);
    double[] energy = fields.energy.row(y);
    double[] pressure = fields.pressure.row(y);
    double[] viscosity = fields.viscosity.row(y);
    double[] side = fields.xVolumeFlux.row(y);
    double[] bottom = fields.yVolumeFlux.row(y);
    double[] top = fields.yVolumeFlux.row(y + 1);
    double volume = fields.chunk.mesh.cellVolume();
    int end = fields.chunk.end;
    for (int i = Chunk.HALO; i < end; i++) {
      double growth = side[i + 1] - side[i] + top[i] - bottom[i];
      double oldDensity = density[i];
      newEnergy[i] = energy[i] - (pressure[i] + viscosity[i]) * growth / (oldDensity * volume);
      newDensity[i] = oldDensity * (volume / (volume + growth));
    }
  }
}
