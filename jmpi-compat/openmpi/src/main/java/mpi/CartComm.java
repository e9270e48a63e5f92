package mpi;

import java.util.Arrays;
import java.util.Optional;
import jmpi.CartesianTopology;
import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/** Ranks on a grid. */
public final class CartComm extends Intracomm {
  private final int[] dims;
  private final boolean[] periods;
  private @Nullable CartesianTopology grid;

  CartComm(int[] dims, boolean[] periods) {
    this.dims = dims;
    this.periods = periods;
  }

  /** Replaces each 0 among the dimensions, so that the grid is as near a cube as can be. */
  public static void createDims(int ranks, int[] dims) throws MPIException {
    try {
      System.arraycopy(CartesianTopology.balance(ranks, dims), 0, dims, 0, dims.length);
    } catch (MpiException e) {
      throw new MPIException(MPI.ERR_DIMS, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public int getTopology() throws MPIException {
    return MPI.CART;
  }

  /** The grid's shape, and this rank's place. */
  public CartParms getTopo() throws MPIException {
    return new CartParms(dims, periods, getCoords(getRank()));
  }

  /** The rank at these coordinates. */
  public int getRank(int[] coords) throws MPIException {
    return get(
        () -> topology().rankAt(Arrays.copyOf(coords, Math.min(coords.length, dims.length))));
  }

  public int[] getCoords(int rank) throws MPIException {
    return get(() -> topology().coordinates(rank));
  }

  /** Whom this rank receives from and sends to when all move data along a dimension. */
  public ShiftParms shift(int direction, int disp) throws MPIException {
    CartesianTopology.Shift ends = get(() -> topology().shift(direction, disp));
    int source = ends.source() < 0 ? MPI.PROC_NULL : ends.source();
    return new ShiftParms(source, ends.destination() < 0 ? MPI.PROC_NULL : ends.destination());
  }

  /** Collective: this rank's slice of the grid, which keeps some dimensions. */
  public CartComm sub(boolean[] remainDims) throws MPIException {
    CartesianTopology slice = get(() -> topology().sub(Arrays.copyOf(remainDims, dims.length)));
    return child(
        new CartComm(slice.dimensions(), slice.periodic()),
        () -> Optional.of(slice.communicator()));
  }

  /** The number that this rank would have in another grid, or {@code MPI.UNDEFINED}. */
  public int map(int[] otherDims, boolean[] otherPeriods) throws MPIException {
    return get(() -> rankAmongFirst(cells(otherDims)));
  }

  @Override
  public CartComm dup() throws MPIException {
    return (CartComm) super.dup();
  }

  @Override
  public CartComm iDup() throws MPIException {
    return (CartComm) super.iDup();
  }

  @Override
  public CartComm dupWithInfo(Info info) throws MPIException {
    return (CartComm) super.dupWithInfo(info);
  }

  @Override
  public CartComm clone() {
    return (CartComm) super.clone();
  }

  @Override
  Comm blank() {
    return new CartComm(dims, periods);
  }

  @Override
  CartesianTopology topology() {
    if (grid == null) {
      grid = CartesianTopology.of(intra(), dims, periods);
    }
    return grid;
  }

  static long cells(int[] dims) {
    long cells = 1;
    for (int length : dims) {
      cells = Math.min(cells * length, Integer.MAX_VALUE);
    }
    return cells;
  }
}
