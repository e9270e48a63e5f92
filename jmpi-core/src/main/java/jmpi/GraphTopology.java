package jmpi;

import jmpi.internal.topology.Graph;

/**
 * A graph of ranks that every rank knows whole. A rank sends to its neighbours. If they name it in
 * turn it also receives from them, in that order; if not, from those that do, by rank.
 */
public sealed interface GraphTopology extends Topology permits Graph {
  /**
   * {@code MPI_Graph_create}: lays a graph, given as each rank's neighbours, over a communicator.
   * Sends nothing.
   */
  static GraphTopology of(Communicator communicator, int[][] neighbors) {
    return Graph.of(communicator, neighbors);
  }

  /** {@code MPI_Graph_neighbors}: any rank's neighbours. */
  int[] neighbors(int rank);
}
