package jmpi.miniapps.cloverleaf;

import java.util.Arrays;

/** The gas in one region at the start. */
record State(Geometry geometry, double density, double energy, double xVelocity, double yVelocity) {
  /** Fills the region's cells and their corners, over whatever earlier states put there. */
  void paint(Fields fields) {
    // Cells in the halo share corners with this chunk's own.
    for (int y = -1; y <= fields.chunk.ny; y++) {
      paintRow(fields, y);
    }
  }

  private void paintRow(Fields fields, int y) {
    Chunk chunk = fields.chunk;
    for (int x = -1; x <= chunk.nx; x++) {
      if (geometry.covers(chunk.mesh, chunk.meshColumn(x), chunk.meshRow(y))) {
        int i = Chunk.HALO + x;
        fields.density.row(y)[i] = density;
        fields.energy.row(y)[i] = energy;
        for (int row = y; row <= y + 1; row++) {
          Arrays.fill(fields.xVelocity.row(row), i, i + 2, xVelocity);
          Arrays.fill(fields.yVelocity.row(row), i, i + 2, yVelocity);
        }
      }
    }
  }
}
