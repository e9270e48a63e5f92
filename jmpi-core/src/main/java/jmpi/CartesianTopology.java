package jmpi;

import jmpi.internal.topology.Cartesian;
import jmpi.internal.topology.Factoring;

/**
 * Ranks on a grid, numbered so that the last coordinate varies fastest. A rank's neighbours are,
 * for each dimension in turn, the one below it and the one above it; what it sends down arrives as
 * the block from above.
 */
public sealed interface CartesianTopology extends Topology permits Cartesian {
  /** The two ends of a step along one dimension; past an edge, {@link PointToPoint#NO_RANK}. */
  record Shift(int source, int destination) {}

  /**
   * {@code MPI_Cart_create}: lays a grid, of exactly as many cells as it has ranks, over a
   * communicator. Sends nothing.
   */
  static CartesianTopology of(Communicator communicator, int[] dimensions, boolean[] periodic) {
    return Cartesian.of(communicator, dimensions, periodic);
  }

  /**
   * {@code MPI_Dims_create}: a grid for this many ranks. Each 0 among the dimensions is replaced,
   * by lengths that are as equal as can be and do not increase.
   */
  static int[] balance(int ranks, int... dimensions) {
    return Factoring.balance(ranks, dimensions);
  }

  /** The number of ranks along each dimension. */
  int[] dimensions();

  /** Whether each dimension wraps around. */
  boolean[] periodic();

  /** {@code MPI_Cart_coords}: where a rank lies. */
  int[] coordinates(int rank);

  /**
   * {@code MPI_Cart_rank}: the rank at these coordinates, which wrap around in a periodic
   * dimension.
   */
  int rankAt(int... coordinates);

  /**
   * {@code MPI_Cart_shift}: whom this rank receives from and sends to when all move data along a
   * dimension.
   */
  Shift shift(int dimension, int displacement);

  /**
   * {@code MPI_Cart_sub}, collective: cuts the grid into slices that keep some dimensions, such as
   * its rows, and returns this rank's. Its communicator is new, and the caller's to close.
   */
  CartesianTopology sub(boolean... keep);
}
