package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import jmpi.Communicator;
import jmpi.DistributedGraphTopology;
import jmpi.DistributedGraphTopology.Edge;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group. A call that makes a new one is collective, and gives ranks outside
 * it one that {@link #isNull}. In a topology, ranks keep their numbers.
 */
public class Intracomm extends DynamicProcesses {
  Intracomm() {}

  @Override
  public Intracomm dup() throws MPIException {
    return (Intracomm) super.dup();
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return (Intracomm) super.iDup();
  }

  @Override
  public Intracomm dupWithInfo(Info info) throws MPIException {
    return (Intracomm) super.dupWithInfo(info);
  }

  @Override
  public Intracomm clone() {
    return (Intracomm) super.clone();
  }

  /** A communicator for each colour but {@code MPI.UNDEFINED}, ordered by key. */
  public Intracomm split(int colour, int key) throws MPIException {
    return divide(colour != MPI.UNDEFINED, joined -> joined.split(colour, key));
  }

  /** With {@link #TYPE_SHARED}, a communicator for each host. */
  public Intracomm splitType(int splitType, int key, Info info) throws MPIException {
    return divide(splitType != MPI.UNDEFINED, joined -> joined.splitByHost(key));
  }

  /** A communicator of a group. */
  public Intracomm create(Group group) throws MPIException {
    return child(new Intracomm(), () -> intra().create(group.members()));
  }

  /** A communicator of a group, for which only its members need call. */
  public Intracomm createGroup(Group group, int tag) throws MPIException {
    return child(
        new Intracomm(),
        () ->
            group.getRank() == MPI.UNDEFINED
                ? Optional.empty()
                : Optional.of(intra().createAmong(group.members(), tag)));
  }

  /** A grid of the first ranks. */
  public CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
    CartComm grid = new CartComm(dims.clone(), Arrays.copyOf(periods, dims.length));
    return withTopology(grid, CartComm.cells(dims));
  }

  /** A graph of the first ranks. {@code index} says where each rank's edges end. */
  public GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
    return withTopology(get(() -> GraphComm.whole(index, edges)), index.length);
  }

  /** A graph in which any rank may name any edges: {@code degrees} from each source. */
  public GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      Info info,
      boolean reorder)
      throws MPIException {
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      for (int j = 0; j < degrees[i]; j++) {
        int next = edges.size();
        edges.add(new Edge(sources[i], destinations[next], weights == null ? 1 : weights[next]));
      }
    }
    DistributedGraphTopology own = get(() -> DistributedGraphTopology.assemble(intra(), edges));
    return weights == null
        ? createDistGraphAdjacent(own.sources(), own.destinations(), info, reorder)
        : createDistGraphAdjacent(
            own.sources(),
            own.sourceWeights(),
            own.destinations(),
            own.destinationWeights(),
            info,
            reorder);
  }

  /** The same without weights. */
  public GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  /** A graph in which each rank names its own edges. */
  public GraphComm createDistGraphAdjacent(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destWeights,
      Info info,
      boolean reorder)
      throws MPIException {
    DistGraphNeighbors own =
        new DistGraphNeighbors(sources, sourceWeights, destinations, destWeights, true);
    return withTopology(new GraphComm(null, own), getSize());
  }

  /** The same without weights. */
  public GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    DistGraphNeighbors own =
        new DistGraphNeighbors(sources, new int[0], destinations, new int[0], false);
    return withTopology(new GraphComm(null, own), getSize());
  }

  @Override
  Comm blank() {
    return new Intracomm();
  }

  /** This rank's number among the first {@code count}, or {@code MPI.UNDEFINED}. */
  final int rankAmongFirst(long count) throws MPIException {
    if (count < 0 || count > size()) {
      throw new MPIException(
          MPI.ERR_ARG, "a topology of " + count + " ranks does not fit in " + size());
    }
    return rank() < count ? rank() : MPI.UNDEFINED;
  }

  /** Binds a communicator to the first ranks, and has its topology checked now. */
  private <C extends Comm> C withTopology(C blank, long ranks) throws MPIException {
    C made = child(blank, () -> intra().subset(rankAmongFirst(ranks) != MPI.UNDEFINED, rank()));
    if (!made.isNull()) {
      run(made::topology);
    }
    return made;
  }

  /** Leaves out the ranks that do not join, and splits the rest. */
  private Intracomm divide(boolean joins, UnaryOperator<Communicator> split) throws MPIException {
    return child(
        new Intracomm(),
        () -> {
          Optional<Communicator> joined = intra().subset(joins, rank());
          Optional<Communicator> part = joined.map(split);
          joined.ifPresent(Communicator::close);
          return part;
        });
  }
}
