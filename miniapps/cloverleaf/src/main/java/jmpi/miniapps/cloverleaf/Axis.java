package jmpi.miniapps.cloverleaf;

/** A direction on the mesh. */
enum Axis {
  X(1, 0),
  Y(0, 1);

  /** The columns that one step along this axis moves. */
  final int columns;

  /** The rows that one step along this axis moves. */
  final int rows;

  Axis(int columns, int rows) {
    this.columns = columns;
    this.rows = rows;
  }

  Axis other() {
    return this == X ? Y : X;
  }
}
