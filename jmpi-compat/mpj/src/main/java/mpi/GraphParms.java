package mpi;

/** A graph of ranks. */
public class GraphParms {
  /** Where each rank's neighbours end among the edges. */
  public int[] index;

  /** All ranks' neighbours, in a row. */
  public int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }
}
