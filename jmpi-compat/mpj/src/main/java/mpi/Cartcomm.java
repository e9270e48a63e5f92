package mpi;

import static mpi.MPIException.get;

import java.util.Arrays;
import jmpi.CartesianTopology;

/** Ranks on a grid. */
public class Cartcomm extends Intracomm {
  private final CartesianTopology grid;

  Cartcomm(CartesianTopology grid) {
    super(grid.communicator());
    this.grid = grid;
  }

  /** Replaces each 0 among the dimensions, so that the grid is as near a cube as can be. */
  public static void Dims_create(int ranks, int[] dims) throws MPIException {
    System.arraycopy(get(() -> CartesianTopology.balance(ranks, dims)), 0, dims, 0, dims.length);
  }

  @Override
  public Object clone() throws MPIException {
    return new Cartcomm(
        CartesianTopology.of(get(ranks()::duplicate), grid.dimensions(), grid.periodic()));
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.CART;
  }

  /** The grid's shape, and this rank's place. */
  public CartParms Get() throws MPIException {
    return new CartParms(grid.dimensions(), grid.periodic(), Coords(Rank()));
  }

  /** The rank at these coordinates. */
  public int Rank(int[] coords) throws MPIException {
    return get(() -> grid.rankAt(coords));
  }

  /** A rank's coordinates. */
  public int[] Coords(int rank) throws MPIException {
    return get(() -> grid.coordinates(rank));
  }

  /** Whom this rank receives from and sends to when all move data along a dimension. */
  public ShiftParms Shift(int direction, int displacement) throws MPIException {
    CartesianTopology.Shift ends = get(() -> grid.shift(direction, displacement));
    return new ShiftParms(
        Math.max(ends.source(), MPI.PROC_NULL), Math.max(ends.destination(), MPI.PROC_NULL));
  }

  /** Collective: this rank's slice of the grid, which keeps some dimensions. */
  public Cartcomm Sub(boolean[] remain) throws MPIException {
    return new Cartcomm(get(() -> grid.sub(remain)));
  }

  /** The number that this rank would have in another grid, or {@code MPI.UNDEFINED}. */
  public int Map(int[] dims, boolean[] periods) throws MPIException {
    return rankAmongFirst(cells(dims));
  }

  static long cells(int[] dims) {
    return Arrays.stream(dims)
        .asLongStream()
        .reduce(1, (a, b) -> Math.min(a * b, Integer.MAX_VALUE));
  }
}
