package jmpi.miniapps.cloverleaf;

/** A quantity over a chunk and its halo. */
record Field(Rows rows, Placement placement) {
  Field(Chunk chunk, Placement placement) {
    this(Rows.covering(chunk), placement);
  }

  double[] row(int y) {
    return rows.row(y);
  }
}
