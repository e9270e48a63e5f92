package jmpi.miniapps.minife;

import static jmpi.miniapps.minife.SlicedMatrix.MARGIN;

import java.util.List;

/**
 * One rank's rows of A x = b.
 *
 * @param local the entries of A in this rank's own columns
 * @param coupling those in ghost columns
 * @param load b
 * @param nonzeros the entries in the rows' pattern
 */
@SuppressWarnings("ArrayRecordComponent") // The load is built up in place.
record LinearSystem(SlicedMatrix local, GhostCoupling coupling, double[] load, long nonzeros) {
  /** All zeros, with an entry for each two nodes that share an element. */
  static LinearSystem withPatternOf(Mesh mesh) {
    SlicedMatrix.Builder local = new SlicedMatrix.Builder(mesh.rows());
    GhostCoupling.Builder coupling = new GhostCoupling.Builder(mesh.rows());
    int[] columns = new int[Mesh.MOST_NEIGHBOURS];
    long[] nonzeros = {0};
    Box nodes = mesh.nodes();
    nodes.forEachLine(
        (y, z) -> {
          for (int x = nodes.x0(); x < nodes.x1(); x++) {
            int count = mesh.connected(x, y, z, columns);
            local.addRow(columns, count);
            coupling.addRow(columns, count);
            nonzeros[0] += count;
          }
        });
    SlicedMatrix matrix = local.build();
    return new LinearSystem(matrix, coupling.build(), matrix.newVector(), nonzeros[0]);
  }

  /** Sums each element's conduction matrix and heat source into the rows of its nodes. */
  void assemble(Mesh mesh) {
    Hex8 element = new Hex8();
    int[] columns = new int[Hex8.NODES];
    Box elements = mesh.elements();
    elements.forEachLine(
        (y, z) -> {
          for (int x = elements.x0(); x < elements.x1(); x++) {
            place(element, mesh, x, y, z, columns);
            element.integrate();
            sumIn(element, columns, mesh.rows());
          }
        });
  }

  private static void place(Hex8 element, Mesh mesh, int x, int y, int z, int[] columns) {
    double left = mesh.coordinate(Box.X, x);
    double right = mesh.coordinate(Box.X, x + 1);
    // Each pair of nodes is an edge along x.
    for (int node = 0; node < Hex8.NODES; node += 2) {
      int j = y + Hex8.side(node, Box.Y);
      int k = z + Hex8.side(node, Box.Z);
      double edgeY = mesh.coordinate(Box.Y, j);
      double edgeZ = mesh.coordinate(Box.Z, k);
      columns[node] = mesh.column(x, j, k);
      columns[node + 1] = mesh.column(x + 1, j, k);
      element.moveNode(node, left, edgeY, edgeZ);
      element.moveNode(node + 1, right, edgeY, edgeZ);
    }
  }

  private void sumIn(Hex8 element, int[] columns, int rows) {
    for (int node = 0; node < Hex8.NODES; node++) {
      int row = columns[node];
      if (row < rows) {
        local.add(row, columns, element.conduction(), node * Hex8.NODES);
        coupling.add(row, columns, element.conduction(), node * Hex8.NODES);
        load[MARGIN + row] += element.source()[node];
      }
    }
  }

  /**
   * Fixes the temperature on faces of the cube. Their rows become x = temperature, and their
   * columns move to the right-hand side, so that A stays symmetric.
   */
  void fix(Mesh mesh, List<Box> faces, double temperature) {
    boolean[] fixed = new boolean[mesh.columns()];
    for (Box face : faces) {
      face.intersection(mesh.nodesAndGhosts())
          .forEach((x, y, z) -> fixed[mesh.column(x, y, z)] = true);
    }
    for (Box face : faces) {
      face.grown(1, 1)
          .intersection(mesh.nodes())
          .forEach((x, y, z) -> fixRow(mesh.column(x, y, z), fixed, temperature));
    }
  }

  private void fixRow(int row, boolean[] fixed, double temperature) {
    double fromGhosts = coupling.clear(row, fixed, fixed[row]);
    local.eliminate(row, fixed, temperature, load);
    load[MARGIN + row] = fixed[row] ? temperature : load[MARGIN + row] - fromGhosts * temperature;
  }
}
