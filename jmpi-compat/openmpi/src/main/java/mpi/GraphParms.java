package mpi;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.GraphTopology;
import jmpi.Topology;

/** A graph: all ranks' neighbours in a row, and where each rank's end. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }

  public int getIndexCount() {
    return index.length;
  }

  public int getIndex(int i) {
    return index[i];
  }

  public int getEdgeCount() {
    return edges.length;
  }

  public int getEdge(int i) {
    return edges[i];
  }

  Topology over(Communicator communicator) {
    int[][] neighbors = new int[index.length][];
    Arrays.setAll(neighbors, i -> Arrays.copyOfRange(edges, i == 0 ? 0 : index[i - 1], index[i]));
    return GraphTopology.of(communicator, neighbors);
  }
}
