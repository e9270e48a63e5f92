package jmpi.internal.topology;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.CartesianTopology;
import jmpi.Communicator;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import jmpi.internal.collective.NeighborCalls;

/** The one implementation of {@link CartesianTopology}. */
public final class Cartesian extends NeighborCalls implements CartesianTopology {
  private final Grid grid;

  private Cartesian(Communicator communicator, Grid grid, int[] neighbors) {
    super(communicator, neighbors, neighbors, true);
    this.grid = grid;
  }

  public static CartesianTopology of(
      Communicator communicator, int[] dimensions, boolean[] periodic) {
    Checks.length(
        communicator, periodic.length, dimensions.length, "flags for periodic dimensions");
    double cells = 1;
    for (int length : dimensions) {
      cells *= Math.max(length, 0);
    }
    if (cells != communicator.size()) {
      throw Checks.error(
          communicator,
          Kind.ARGUMENT,
          "a grid of "
              + Arrays.toString(dimensions)
              + " does not have "
              + communicator.size()
              + " cells, one for each rank");
    }
    Grid grid = new Grid(dimensions, periodic);
    return new Cartesian(communicator, grid, grid.neighbors(communicator.rank()));
  }

  @Override
  public int[] dimensions() {
    return grid.dimensions.clone();
  }

  @Override
  public boolean[] periodic() {
    return grid.periodic.clone();
  }

  @Override
  public int[] coordinates(int rank) {
    return grid.coordinates(Checks.rank(communicator(), rank));
  }

  @Override
  public int rankAt(int... coordinates) {
    Checks.length(communicator(), coordinates.length, grid.dimensions.length, "coordinates");
    int rank = grid.rankAt(coordinates);
    if (rank == PointToPoint.NO_RANK) {
      throw Checks.error(
          communicator(), Kind.ARGUMENT, Arrays.toString(coordinates) + " is outside " + this);
    }
    return rank;
  }

  @Override
  public Shift shift(int dimension, int displacement) {
    if (dimension < 0 || dimension >= grid.dimensions.length) {
      throw Checks.error(communicator(), Kind.ARGUMENT, this + " has no dimension " + dimension);
    }
    int rank = communicator().rank();
    return new Shift(
        grid.step(rank, dimension, -(long) displacement), grid.step(rank, dimension, displacement));
  }

  @Override
  public CartesianTopology sub(boolean... keep) {
    Checks.length(
        communicator(), keep.length, grid.dimensions.length, "flags for dimensions to keep");
    int[] kept = IntStream.range(0, keep.length).filter(i -> keep[i]).toArray();
    int[] dimensions = new int[kept.length];
    boolean[] periodic = new boolean[kept.length];
    int[] corner = grid.coordinates(communicator().rank());
    for (int i = 0; i < kept.length; i++) {
      dimensions[i] = grid.dimensions[kept[i]];
      periodic[i] = grid.periodic[kept[i]];
      corner[kept[i]] = 0;
    }
    return of(communicator().split(grid.rankAt(corner), 0), dimensions, periodic);
  }

  @Override
  public String toString() {
    return "a grid of " + Arrays.toString(grid.dimensions);
  }
}
