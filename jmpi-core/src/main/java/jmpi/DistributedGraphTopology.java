package jmpi;

import java.util.List;
import jmpi.internal.topology.DistributedGraph;

/** A directed graph of ranks, of which each knows only its own edges. Edges may repeat. */
public sealed interface DistributedGraphTopology extends Topology permits DistributedGraph {
  /** An edge, with a weight of 0 or more whose meaning is the program's. */
  record Edge(int source, int destination, int weight) {}

  /**
   * {@code MPI_Dist_graph_create_adjacent}: from each rank's own edges, of weight 1, which both
   * ends must name. Sends nothing.
   */
  static DistributedGraphTopology of(Communicator communicator, int[] sources, int[] destinations) {
    return DistributedGraph.of(communicator, sources, destinations);
  }

  /** From each rank's own edges, which both ends must name. Sends nothing. */
  static DistributedGraphTopology of(
      Communicator communicator,
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destinationWeights) {
    return DistributedGraph.of(
        communicator, sources, sourceWeights, destinations, destinationWeights);
  }

  /**
   * {@code MPI_Dist_graph_create}, collective: any rank may name any edge, and its two ends learn
   * of it, in the namers' order.
   */
  static DistributedGraphTopology assemble(Communicator communicator, List<Edge> edges) {
    return DistributedGraph.assemble(communicator, edges);
  }

  /** The weight of the edge from each source. */
  int[] sourceWeights();

  /** The weight of the edge to each destination. */
  int[] destinationWeights();
}
