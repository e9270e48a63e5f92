package jmpi.miniapps.minimd;

/** The periodic box, cut into a grid of equal bricks, and which brick is this rank's. */
final class Domain {
  static final int AXES = 3;

  private final double[] side;
  private final int[] grid = new int[AXES];
  private final int[] place;

  Domain(double[] side, int ranks, int rank) {
    this.side = side.clone();
    chooseGrid(ranks);
    place = new int[] {rank / grid[2] / grid[1], rank / grid[2] % grid[1], rank % grid[2]};
  }

  /** Picks the grid whose bricks have the least surface. */
  private void chooseGrid(int ranks) {
    double least = Double.POSITIVE_INFINITY;
    for (int nx = 1; nx <= ranks; nx++) {
      for (int ny = 1; ny <= ranks / nx; ny++) {
        int nz = ranks / nx / ny;
        double surfacePerVolume = nx / side[0] + ny / side[1] + nz / side[2];
        if (nx * ny * nz == ranks && surfacePerVolume < least) {
          least = surfacePerVolume;
          grid[0] = nx;
          grid[1] = ny;
          grid[2] = nz;
        }
      }
    }
  }

  /** The length of the whole box. */
  double side(int axis) {
    return side[axis];
  }

  double volume() {
    return side[0] * side[1] * side[2];
  }

  double low(int axis) {
    return plane(axis, place[axis]);
  }

  double high(int axis) {
    return plane(axis, place[axis] + 1);
  }

  private double plane(int axis, int index) {
    return index == grid[axis] ? side[axis] : index * side[axis] / grid[axis];
  }

  double width(int axis) {
    return side[axis] / grid[axis];
  }

  /** The volume of this brick with a margin on every side. */
  double brickVolume(double margin) {
    return (width(0) + 2 * margin) * (width(1) + 2 * margin) * (width(2) + 2 * margin);
  }

  boolean owns(int axis, double coordinate) {
    return coordinate >= low(axis) && coordinate < high(axis);
  }

  boolean owns(double x, double y, double z) {
    return owns(0, x) && owns(1, y) && owns(2, z);
  }

  /** The periodic image of a coordinate that lies in the box. */
  double wrap(int axis, double coordinate) {
    if (coordinate >= 0 && coordinate < side[axis]) {
      return coordinate;
    }
    double image = coordinate - side[axis] * Math.floor(coordinate / side[axis]);
    // Rounding can leave the image just outside.
    return Math.clamp(image, 0, Math.nextDown(side[axis]));
  }

  /** The shorter way, -1 or +1, round the box to a coordinate outside this brick. */
  int wayTo(int axis, double coordinate) {
    double ahead = coordinate - (low(axis) + high(axis)) / 2;
    return (ahead > 0) == (Math.abs(ahead) <= side[axis] / 2) ? 1 : -1;
  }

  /** The rank of the next brick below (-1) or above (+1). */
  int neighbour(int axis, int way) {
    int rank = 0;
    for (int a = 0; a < AXES; a++) {
      rank = rank * grid[a] + Math.floorMod(place[a] + (a == axis ? way : 0), grid[a]);
    }
    return rank;
  }

  /** What a coordinate gains on its way to that neighbour: a box length if it wraps round. */
  double shift(int axis, int way) {
    int next = place[axis] + way;
    return next < 0 || next == grid[axis] ? -way * side[axis] : 0;
  }
}
