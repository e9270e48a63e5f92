package mpi;

import java.util.Arrays;
import jmpi.GraphTopology;
import jmpi.Topology;
import org.jspecify.annotations.Nullable;

/** Ranks in a graph, which each knows whole, or else in a distributed graph. */
public final class GraphComm extends Intracomm {
  private final @Nullable GraphParms whole;
  private final @Nullable DistGraphNeighbors own;
  private @Nullable Topology graph;

  GraphComm(@Nullable GraphParms whole, @Nullable DistGraphNeighbors own) {
    this.whole = whole;
    this.own = own;
  }

  static GraphComm whole(int[] index, int[] edges) throws MPIException {
    int end = 0;
    for (int next : index) {
      if (next < end || next > edges.length) {
        throw new MPIException(
            MPI.ERR_ARG, Arrays.toString(index) + " is no index of " + edges.length + " edges");
      }
      end = next;
    }
    return new GraphComm(new GraphParms(index.clone(), Arrays.copyOf(edges, end)), null);
  }

  @Override
  public int getTopology() throws MPIException {
    return whole == null ? MPI.DIST_GRAPH : MPI.GRAPH;
  }

  /** The whole graph. */
  public GraphParms getDims() throws MPIException {
    return get(() -> required(whole));
  }

  /** Any rank's neighbours in the whole graph. */
  public int[] getNeighbors(int rank) throws MPIException {
    var _ = getDims();
    return get(() -> ((GraphTopology) topology()).neighbors(rank));
  }

  /** This rank's edges in a distributed graph. */
  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return get(() -> required(own));
  }

  /** The number that this rank would have in another graph, or {@code MPI.UNDEFINED}. */
  public int map(int[] index, int[] edges) throws MPIException {
    return get(() -> rankAmongFirst(index.length));
  }

  @Override
  public GraphComm dup() throws MPIException {
    return (GraphComm) super.dup();
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return (GraphComm) super.iDup();
  }

  @Override
  public GraphComm dupWithInfo(Info info) throws MPIException {
    return (GraphComm) super.dupWithInfo(info);
  }

  @Override
  public GraphComm clone() {
    return (GraphComm) super.clone();
  }

  @Override
  Comm blank() {
    return new GraphComm(whole, own);
  }

  @Override
  Topology topology() throws MPIException {
    if (graph == null) {
      graph = whole != null ? whole.over(intra()) : required(own).over(intra());
    }
    return graph;
  }

  private static <T> T required(@Nullable T description) throws MPIException {
    if (description == null) {
      throw new MPIException(MPI.ERR_TOPOLOGY, "this call is for the other kind of graph");
    }
    return description;
  }
}
