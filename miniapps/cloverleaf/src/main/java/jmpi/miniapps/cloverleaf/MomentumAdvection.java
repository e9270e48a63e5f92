package jmpi.miniapps.cloverleaf;

import jmpi.miniapps.cloverleaf.Transport.Carrier;

/**
 * Carries momentum from node to node along one axis, with the mass that the cell advection moved. A
 * node owns a quarter of each of its four cells.
 */
final class MomentumAdvection {
  private final Fields fields;
  private final Chunk chunk;
  private final Rows cellMass;
  private final Rows massFlow;
  private final Rows massBefore;
  private final Rows massAfter;
  private final Rows xMomentumFlux;
  private final Rows yMomentumFlux;
  private final Carrier mass;

  MomentumAdvection(Fields fields) {
    this.fields = fields;
    chunk = fields.chunk;
    cellMass = Rows.window(chunk);
    massFlow = Rows.window(chunk);
    massBefore = Rows.window(chunk);
    massAfter = Rows.window(chunk);
    xMomentumFlux = Rows.window(chunk);
    yMomentumFlux = Rows.window(chunk);
    mass = new Carrier(massFlow, massBefore);
  }

  /** Updates the velocities. Needs their halos, and those of density and of the fluxes. */
  void sweep(Axis axis, boolean first) {
    Rows u = fields.xVelocity.rows();
    Rows v = fields.yVelocity.rows();
    int end = chunk.end + 1;
    weighCells(axis, first, -2);
    // What flows into a node is the mean of the mass fluxes around its way in.
    meanAroundNodes(fields.massFlux, -1, massFlow.row(-1));
    // Nodes change two rows behind the fluxes, once no flux needs their old velocities.
    for (int y = -1; y <= chunk.ny + 2; y++) {
      if (y <= chunk.ny + 1) {
        weighCells(axis, first, y);
        meanAroundNodes(fields.massFlux, y + 1, massFlow.row(y + 1));
        weighNodes(axis, y);
      }
      if (y >= 0 && y <= chunk.ny + axis.rows) {
        Transport.findFlux(u, mass, mass, axis, y, end + axis.columns, xMomentumFlux.row(y));
        Transport.findFlux(v, mass, mass, axis, y, end + axis.columns, yMomentumFlux.row(y));
      }
      if (y >= 2) {
        double[] before = massBefore.row(y - 2);
        double[] after = massAfter.row(y - 2);
        Transport.applyFlux(u.row(y - 2), xMomentumFlux, before, after, axis, y - 2, end);
        Transport.applyFlux(v.row(y - 2), yMomentumFlux, before, after, axis, y - 2, end);
      }
    }
  }

  private void weighCells(Axis axis, boolean first, int y) {
    double[] density = fields.density.row(y);
    double[] cells = cellMass.row(y);
    fields.volumesAfterSweep(axis, first, y, cells);
    for (int i = 0; i < cells.length; i++) {
      cells[i] *= density[i];
    }
  }

  private void weighNodes(Axis axis, int y) {
    double[] in = massFlow.row(y);
    double[] out = massFlow.next(y, axis);
    double[] before = massBefore.row(y);
    double[] after = massAfter.row(y);
    meanAroundNodes(cellMass, y, after);
    for (int i = 0; i < before.length; i++) {
      before[i] = after[i] - in[i] + out[i];
    }
  }

  /**
   * At each index, the mean of the four values there, to the left, below, and to the lower left.
   */
  private static void meanAroundNodes(Rows values, int y, double[] means) {
    double[] below = values.row(y - 1);
    double[] above = values.row(y);
    int end = means.length - 1;
    // Each mean is first put one place too low, so that the loop reads only forwards.
    for (int i = 0; i < end; i++) {
      means[i] = 0.25 * ((below[i] + above[i]) + (below[i + 1] + above[i + 1]));
    }
    System.arraycopy(means, 0, means, 1, end);
  }
}
