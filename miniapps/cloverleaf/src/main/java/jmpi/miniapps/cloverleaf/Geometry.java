package jmpi.miniapps.cloverleaf;

/** The cells that a state fills. Those of a row have no gap between them. */
sealed interface Geometry {
  /**
   * The part of a cell by which coordinates are nudged inwards, so that rounding cannot decide on
   * which side of a mesh line they fall.
   */
  double NUDGE = 0.01;

  boolean covers(Mesh mesh, long column, long row);

  /** False only if it covers no cell of the row. */
  default boolean mayReach(Mesh mesh, long row) {
    return true;
  }

  /** All cells: the geometry of state 1. */
  record Everywhere() implements Geometry {
    @Override
    public boolean covers(Mesh mesh, long column, long row) {
      return true;
    }

    @Override
    public String toString() {
      return "Everywhere[]";
    }
  }

  /** The cells that overlap a rectangle. */
  record Rectangle(double xMin, double xMax, double yMin, double yMax) implements Geometry {
    @Override
    public boolean covers(Mesh mesh, long column, long row) {
      return mayReach(mesh, row)
          && mesh.x(column + 1) >= xMin + NUDGE * mesh.dx()
          && mesh.x(column) < xMax - NUDGE * mesh.dx();
    }

    @Override
    public boolean mayReach(Mesh mesh, long row) {
      return mesh.y(row + 1) >= yMin + NUDGE * mesh.dy() && mesh.y(row) < yMax - NUDGE * mesh.dy();
    }

    @Override
    public String toString() {
      return "Rectangle[xMin=%s, xMax=%s, yMin=%s, yMax=%s]".formatted(xMin, xMax, yMin, yMax);
    }
  }

  /** The cells whose centres are in a circle. */
  record Circle(double x, double y, double radius) implements Geometry {
    @Override
    public boolean covers(Mesh mesh, long column, long row) {
      double right = 0.5 * (mesh.x(column) + mesh.x(column + 1)) - (x + NUDGE * mesh.dx());
      double up = 0.5 * (mesh.y(row) + mesh.y(row + 1)) - (y + NUDGE * mesh.dy());
      return Math.sqrt(right * right + up * up) <= radius;
    }

    @Override
    public String toString() {
      return "Circle[x=%s, y=%s, radius=%s]".formatted(x, y, radius);
    }
  }

  /** The cell that holds a point; of a point on a mesh line, the cell to its right or above. */
  record Point(double x, double y) implements Geometry {
    @Override
    public boolean covers(Mesh mesh, long column, long row) {
      return column == cell((x - mesh.xMin()) / mesh.dx(), mesh.xCells())
          && row == cell((y - mesh.yMin()) / mesh.dy(), mesh.yCells());
    }

    private static long cell(double position, int cells) {
      boolean onLastWall = Math.abs(position - cells) <= NUDGE;
      return onLastWall ? cells - 1 : (long) Math.floor(position + NUDGE);
    }

    @Override
    public String toString() {
      return "Point[x=%s, y=%s]".formatted(x, y);
    }
  }
}
