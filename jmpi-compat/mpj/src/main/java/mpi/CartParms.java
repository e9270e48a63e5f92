package mpi;

/** A grid's shape, and this rank's place in it. */
public class CartParms {
  /** The ranks along each dimension. */
  public int[] dims;

  /** Whether each dimension wraps around. */
  public boolean[] periods;

  /** This rank's coordinates. */
  public int[] coords;

  CartParms(int[] dims, boolean[] periods, int[] coords) {
    this.dims = dims;
    this.periods = periods;
    this.coords = coords;
  }
}
