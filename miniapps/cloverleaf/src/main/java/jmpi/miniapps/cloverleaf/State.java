package jmpi.miniapps.cloverleaf;

import java.util.Arrays;

/** The gas in one region at the start. */
record State(Geometry geometry, double density, double energy, double xVelocity, double yVelocity) {
  /** Fills the region's cells and their corners, over whatever earlier states put there. */
  void paint(Fields fields) {
    // Cells in the halo share corners with this chunk's own.
    for (int y = -1; y <= fields.chunk.ny; y++) {
      if (geometry.mayReach(fields.chunk.mesh, fields.chunk.meshRow(y))) {
        paintRow(fields, y);
      }
    }
  }

  private void paintRow(Fields fields, int y) {
    Chunk chunk = fields.chunk;
    long row = chunk.meshRow(y);
    int first = -1;
    while (!geometry.covers(chunk.mesh, chunk.meshColumn(first), row)) {
      if (first++ == chunk.nx) {
        return;
      }
    }
    int last = chunk.nx;
    while (!geometry.covers(chunk.mesh, chunk.meshColumn(last), row)) {
      last--;
    }
    int from = Chunk.HALO + first;
    int to = Chunk.HALO + last + 1;
    Arrays.fill(fields.density.row(y), from, to, density);
    Arrays.fill(fields.energy.row(y), from, to, energy);
    for (int nodes = y; nodes <= y + 1; nodes++) {
      Arrays.fill(fields.xVelocity.row(nodes), from, to + 1, xVelocity);
      Arrays.fill(fields.yVelocity.row(nodes), from, to + 1, yVelocity);
    }
  }

  @Override
  public String toString() {
    return "State[geometry=%s, density=%s, energy=%s, xVelocity=%s, yVelocity=%s]"
        .formatted(geometry, density, energy, xVelocity, yVelocity);
  }
}
