package mpi;

import java.util.Arrays;
import jmpi.Communicator;

/** Ranks in a graph. mpiJava has no collectives along edges, so the graph is only kept. */
public class Graphcomm extends Intracomm {
  private final int[] index;
  private final int[] edges;

  Graphcomm(Communicator communicator, int[] index, int[] edges) {
    super(communicator);
    this.index = index.clone();
    this.edges = edges.clone();
  }

  @Override
  public Object clone() throws MPIException {
    return new Graphcomm(MPIException.get(ranks()::duplicate), index, edges);
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.GRAPH;
  }

  /** The whole graph. */
  public GraphParms Get() throws MPIException {
    return new GraphParms(index.clone(), edges.clone());
  }

  /** A rank's neighbours. */
  public int[] Neighbours(int rank) throws MPIException {
    if (rank < 0 || rank >= index.length) {
      throw new MPIException("no rank " + rank + " in a graph of " + index.length);
    }
    return Arrays.copyOfRange(edges, rank == 0 ? 0 : index[rank - 1], index[rank]);
  }

  /** The number that this rank would have in another graph, or {@code MPI.UNDEFINED}. */
  public int Map(int[] otherIndex, int[] otherEdges) throws MPIException {
    return rankAmongFirst(otherIndex.length);
  }
}
