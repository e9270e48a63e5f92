package mpi;

/** The two ends of a shift along a grid. */
public class ShiftParms {
  /** The rank to receive from, or {@code MPI.PROC_NULL}. */
  public int rank_source;

  /** The rank to send to, or {@code MPI.PROC_NULL}. */
  public int rank_dest;

  ShiftParms(int rank_source, int rank_dest) {
    this.rank_source = rank_source;
    this.rank_dest = rank_dest;
  }
}
