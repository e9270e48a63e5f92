package jmpi.miniapps.cloverleaf;

/** The boundary condition: each edge of the domain is a mirror. */
final class Walls {
  private Walls() {}

  /** Fills those halos of a field that lie outside the domain. */
  static void reflect(Chunk chunk, Field field, int depth) {
    reflect(chunk, field, depth, Axis.Y);
    reflect(chunk, field, depth, Axis.X);
  }

  private static void reflect(Chunk chunk, Field field, int depth, Axis axis) {
    int last = chunk.cells(axis) + field.placement().extra(axis) - 1;
    // Cells mirror about the wall, and all else about its outermost line. For fluxes that run
    // beside a wall that is half a cell off, but CloverLeaf's reference results depend on it.
    int repeated = field.placement() == Placement.CELL ? 1 : 0;
    for (int layer = 1; layer <= depth; layer++) {
      if (chunk.hasWall(axis, -1)) {
        mirror(field, axis, layer - repeated, -layer);
      }
      if (chunk.hasWall(axis, 1)) {
        mirror(field, axis, last - layer + repeated, last + layer);
      }
    }
  }

  /** Copies the whole line at one position along an axis, its halos too, to another. */
  private static void mirror(Field field, Axis axis, int from, int to) {
    double sign = field.placement().pointsAlong(axis) ? -1 : 1;
    if (axis == Axis.X) {
      field.rows().copyColumn(Chunk.HALO + from, Chunk.HALO + to, sign);
    } else {
      double[] source = field.row(from);
      double[] target = field.row(to);
      for (int i = 0; i < target.length; i++) {
        target[i] = sign * source[i];
      }
    }
  }
}
