package jmpi.miniapps.cloverleaf;

import jmpi.Communicator;
import jmpi.miniapps.common.Range;

/**
 * One rank's rectangle of the mesh. Cell (x, y), its lower left node, its left face and its bottom
 * face have the same row and index. Cells run from 0 to {@code nx - 1} and nodes to {@code nx},
 * with a halo around both.
 */
final class Chunk {
  /** The layers of halo on each side. */
  static final int HALO = 2;

  /** What a row or column holds besides its cells: two halos and the last node. */
  static final int MARGIN = 2 * HALO + 1;

  final Mesh mesh;
  final int nx;
  final int ny;

  /** The length of a row's array. */
  final int width;

  /** The index in a row after the last of this chunk's own cells; the first is at {@link #HALO}. */
  final int end;

  private final Decomposition grid;
  private final int rank;
  private final Range columns;
  private final Range rows;

  Chunk(Mesh mesh, Decomposition grid, int rank) {
    this.mesh = mesh;
    this.grid = grid;
    this.rank = rank;
    if (rank < grid.chunks()) {
      columns = Range.share(mesh.xCells(), grid.columns(), rank % grid.columns());
      rows = Range.share(mesh.yCells(), grid.rows(), rank / grid.columns());
    } else {
      columns = new Range(0, 0);
      rows = columns;
    }
    nx = (int) columns.length();
    ny = (int) rows.length();
    width = nx + MARGIN;
    end = HALO + nx;
  }

  int cells(Axis axis) {
    return axis == Axis.X ? nx : ny;
  }

  /** Whether this rank was left without cells. */
  boolean isEmpty() {
    return nx == 0;
  }

  /** A column's number in the whole mesh. */
  long meshColumn(int x) {
    return columns.start() + x;
  }

  /** A row's number in the whole mesh. */
  long meshRow(int y) {
    return rows.start() + y;
  }

  /** The rank so many chunks to the right and up, or {@code NO_RANK} beyond a wall. */
  int neighbor(int right, int up) {
    int column = rank % grid.columns() + right;
    int row = rank / grid.columns() + up;
    boolean inside = column >= 0 && column < grid.columns() && row >= 0 && row < grid.rows();
    return inside && !isEmpty() ? row * grid.columns() + column : Communicator.NO_RANK;
  }

  /** Whether the low (-1) or high (+1) end of an axis is the edge of the domain. */
  boolean hasWall(Axis axis, int side) {
    return !isEmpty() && neighbor(side * axis.columns, side * axis.rows) == Communicator.NO_RANK;
  }
}
