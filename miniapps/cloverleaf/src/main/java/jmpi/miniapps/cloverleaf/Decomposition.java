package jmpi.miniapps.cloverleaf;

/** How the mesh is cut: a grid of chunks, one for each of the first ranks, row by row. */
record Decomposition(int columns, int rows) {
  /**
   * The grid with the shortest cuts. A chunk must be able to fill its neighbour's halo, so a tiny
   * mesh may have fewer chunks than there are ranks.
   */
  static Decomposition of(Mesh mesh, int ranks) {
    Decomposition best = new Decomposition(1, 1);
    for (int rows = 1; rows <= Math.min(ranks, mesh.yCells() / Chunk.HALO); rows++) {
      int columns = Math.min(ranks / rows, mesh.xCells() / Chunk.HALO);
      Decomposition grid = new Decomposition(columns, rows);
      if (grid.chunks() > best.chunks()
          || (grid.chunks() == best.chunks() && grid.cutLength(mesh) < best.cutLength(mesh))) {
        best = grid;
      }
    }
    return best;
  }

  int chunks() {
    return columns * rows;
  }

  private long cutLength(Mesh mesh) {
    return (columns - 1L) * mesh.yCells() + (rows - 1L) * mesh.xCells();
  }
}
