package jmpi.internal.topology;

import jmpi.PointToPoint;

/** The arithmetic of a grid whose last coordinate varies fastest. */
final class Grid {
  final int[] dimensions;
  final boolean[] periodic;

  Grid(int[] dimensions, boolean[] periodic) {
    this.dimensions = dimensions.clone();
    this.periodic = periodic.clone();
  }

  int[] coordinates(int rank) {
    int[] coordinates = new int[dimensions.length];
    int rest = rank;
    for (int i = dimensions.length - 1; i >= 0; i--) {
      coordinates[i] = rest % dimensions[i];
      rest /= dimensions[i];
    }
    return coordinates;
  }

  /** Off the grid, {@link PointToPoint#NO_RANK}. */
  int rankAt(int[] coordinates) {
    int rank = 0;
    for (int i = 0; i < dimensions.length; i++) {
      int coordinate = wrap(i, coordinates[i]);
      if (coordinate < 0) {
        return PointToPoint.NO_RANK;
      }
      rank = rank * dimensions[i] + coordinate;
    }
    return rank;
  }

  int step(int rank, int dimension, long displacement) {
    int[] coordinates = coordinates(rank);
    coordinates[dimension] = wrap(dimension, coordinates[dimension] + displacement);
    return rankAt(coordinates);
  }

  int[] neighbors(int rank) {
    int[] neighbors = new int[2 * dimensions.length];
    for (int i = 0; i < dimensions.length; i++) {
      neighbors[2 * i] = step(rank, i, -1);
      neighbors[2 * i + 1] = step(rank, i, 1);
    }
    return neighbors;
  }

  /** Past an edge, -1. */
  private int wrap(int dimension, long coordinate) {
    int wrapped = Math.floorMod(coordinate, dimensions[dimension]);
    return periodic[dimension] || wrapped == coordinate ? wrapped : -1;
  }
}
