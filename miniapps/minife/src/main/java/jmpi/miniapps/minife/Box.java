package jmpi.miniapps.minife;

/** The elements or nodes from (x0, y0, z0) up to, but not including, (x1, y1, z1). */
record Box(int x0, int x1, int y0, int y1, int z0, int z1) {
  static final int X = 0;
  static final int Y = 1;
  static final int Z = 2;
  static final Box EMPTY = new Box(0, 0, 0, 0, 0, 0);

  /** What is done at each point of a box. */
  interface Visitor {
    void visit(int x, int y, int z);
  }

  /** What is done along each line of a box. */
  interface LineVisitor {
    void visit(int y, int z);
  }

  int low(int axis) {
    return axis == X ? x0 : axis == Y ? y0 : z0;
  }

  int high(int axis) {
    return axis == X ? x1 : axis == Y ? y1 : z1;
  }

  int length(int axis) {
    return high(axis) - low(axis);
  }

  Box with(int axis, int low, int high) {
    return switch (axis) {
      case X -> new Box(low, high, y0, y1, z0, z1);
      case Y -> new Box(x0, x1, low, high, z0, z1);
      default -> new Box(x0, x1, y0, y1, low, high);
    };
  }

  boolean isEmpty() {
    return x1 <= x0 || y1 <= y0 || z1 <= z0;
  }

  long count() {
    return isEmpty() ? 0 : (long) (x1 - x0) * (y1 - y0) * (z1 - z0);
  }

  boolean contains(int x, int y, int z) {
    return x >= x0 && x < x1 && y >= y0 && y < y1 && z >= z0 && z < z1;
  }

  /** A point's place in the order of {@link #forEach}. */
  int index(int x, int y, int z) {
    return ((z - z0) * (y1 - y0) + (y - y0)) * (x1 - x0) + (x - x0);
  }

  /** This box with more layers on its low and high sides. An empty box stays empty. */
  Box grown(int below, int above) {
    return isEmpty()
        ? EMPTY
        : new Box(x0 - below, x1 + above, y0 - below, y1 + above, z0 - below, z1 + above);
  }

  Box intersection(Box other) {
    Box shared =
        new Box(
            Math.max(x0, other.x0), Math.min(x1, other.x1),
            Math.max(y0, other.y0), Math.min(y1, other.y1),
            Math.max(z0, other.z0), Math.min(z1, other.z1));
    return shared.isEmpty() ? EMPTY : shared;
  }

  /**
   * Visits each line along x. A caller's loop along the line is then compiled by itself and once,
   * where this method's loops would be compiled anew for each kind of visitor.
   */
  void forEachLine(LineVisitor visitor) {
    for (int z = z0; z < z1; z++) {
      for (int y = y0; y < y1; y++) {
        visitor.visit(y, z);
      }
    }
  }

  /** Visits each point, with x changing fastest and z slowest. */
  void forEach(Visitor visitor) {
    for (int z = z0; z < z1; z++) {
      for (int y = y0; y < y1; y++) {
        for (int x = x0; x < x1; x++) {
          visitor.visit(x, y, z);
        }
      }
    }
  }
}
