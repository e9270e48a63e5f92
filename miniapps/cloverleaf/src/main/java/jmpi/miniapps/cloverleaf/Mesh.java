package jmpi.miniapps.cloverleaf;

/** The whole domain: a rectangle of equal cells, numbered from 0 at its lower left corner. */
record Mesh(int xCells, int yCells, double xMin, double xMax, double yMin, double yMax) {
  double dx() {
    return (xMax - xMin) / xCells;
  }

  double dy() {
    return (yMax - yMin) / yCells;
  }

  double cellVolume() {
    return dx() * dy();
  }

  long cells() {
    return (long) xCells * yCells;
  }

  /** The left edge of a column of cells. */
  double x(long column) {
    return xMin + dx() * (double) column;
  }

  /** The bottom edge of a row of cells. */
  double y(long row) {
    return yMin + dy() * (double) row;
  }

  Mesh withCells(int columns, int rows) {
    return new Mesh(columns, rows, xMin, xMax, yMin, yMax);
  }

  @Override
  public String toString() {
    return "Mesh[xCells=%s, yCells=%s, xMin=%s, xMax=%s, yMin=%s, yMax=%s]"
        .formatted(xCells, yCells, xMin, xMax, yMin, yMax);
  }
}
