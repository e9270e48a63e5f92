package jmpi.miniapps.cloverleaf;

import jmpi.miniapps.cloverleaf.Transport.Carrier;

/** Carries mass and energy through the faces of one axis, which moves them back to the mesh. */
final class CellAdvection {
  private final Fields fields;
  private final Chunk chunk;
  private final Rows volumeBefore;
  private final Rows volumeAfter;
  private final Rows massBefore;
  private final Rows energyFlux;
  private final double[] massAfter;
  private final Carrier xVolume;
  private final Carrier yVolume;
  private final Carrier mass;

  CellAdvection(Fields fields) {
    this.fields = fields;
    chunk = fields.chunk;
    volumeBefore = Rows.window(chunk);
    volumeAfter = Rows.window(chunk);
    massBefore = Rows.window(chunk);
    energyFlux = Rows.window(chunk);
    massAfter = new double[chunk.width];
    xVolume = new Carrier(fields.xVolumeFlux.rows(), volumeBefore);
    yVolume = new Carrier(fields.yVolumeFlux.rows(), volumeBefore);
    mass = new Carrier(fields.massFlux, massBefore);
  }

  /**
   * Sets the mass flux, and updates density and energy. Needs their halos and those of the volume
   * fluxes. In the first sweep of a step, cells stay stretched along the other axis.
   */
  void sweep(Axis axis, boolean first) {
    Carrier volume = axis == Axis.X ? xVolume : yVolume;
    int end = chunk.end + axis.columns;
    // Cells change two rows behind the faces, once no face needs their old values.
    for (int y = -axis.rows; y < chunk.ny + 2; y++) {
      if (y < chunk.ny + axis.rows) {
        measureCells(axis, first, y);
      }
      if (y >= 0 && y < chunk.ny + axis.rows) {
        Transport.findFlux(
            fields.density.rows(), volume, volume, axis, y, end, fields.massFlux.row(y));
        Transport.findFlux(fields.energy.rows(), mass, volume, axis, y, end, energyFlux.row(y));
      }
      if (y >= 2) {
        updateCells(axis, y - 2);
      }
    }
  }

  private void measureCells(Axis axis, boolean first, int y) {
    double[] density = fields.density.row(y);
    double[] low = fields.volumeFlux(axis).row(y);
    double[] high = fields.volumeFlux(axis).next(y, axis);
    double[] before = volumeBefore.row(y);
    double[] after = volumeAfter.row(y);
    double[] cellMass = massBefore.row(y);
    fields.volumesAfterSweep(axis, first, y, after);
    for (int i = 0; i < after.length; i++) {
      double volume = after[i] + (high[i] - low[i]);
      cellMass[i] = density[i] * volume;
      before[i] = volume;
    }
  }

  private void updateCells(Axis axis, int y) {
    double[] density = fields.density.row(y);
    double[] in = fields.massFlux.row(y);
    double[] out = fields.massFlux.next(y, axis);
    double[] before = massBefore.row(y);
    double[] after = massAfter;
    double[] volume = volumeAfter.row(y);
    int end = chunk.end;
    for (int i = Chunk.HALO; i < end; i++) {
      double cellMass = before[i] + in[i] - out[i];
      density[i] = cellMass / volume[i];
      after[i] = cellMass;
    }
    Transport.applyFlux(fields.energy.row(y), energyFlux, before, after, axis, y, end);
  }
}
