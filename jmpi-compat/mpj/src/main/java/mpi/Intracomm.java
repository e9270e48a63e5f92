package mpi;

import static mpi.MPIException.get;

import java.util.Arrays;
import java.util.Optional;
import jmpi.CartesianTopology;
import jmpi.Communicator;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. Calls that make a new one give null to ranks outside it. */
public class Intracomm extends CollectiveCalls {
  Intracomm() {}

  Intracomm(Communicator communicator) {
    bind(communicator);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intracomm(get(ranks()::duplicate));
  }

  /** Collective: a communicator for each colour but {@code MPI.UNDEFINED}, ordered by key. */
  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    // MPJ Express takes negative colours too.
    Communicator part = get(() -> ranks().split(color & Integer.MAX_VALUE, key));
    if (color != MPI.UNDEFINED) {
      return new Intracomm(part);
    }
    part.close();
    return null;
  }

  /** Collective: a communicator of a group. */
  public @Nullable Intracomm Create(Group members) throws MPIException {
    return get(() -> ranks().create(members.members)).map(Intracomm::new).orElse(null);
  }

  /** Collective: a grid of the first ranks, which keep their numbers. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    boolean[] periodic = Arrays.copyOf(periods, dims.length);
    return first(Cartcomm.cells(dims))
        .map(members -> new Cartcomm(get(() -> CartesianTopology.of(members, dims, periodic))))
        .orElse(null);
  }

  /** Collective: a graph of the first ranks, which keep their numbers. */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    return first(index.length).map(members -> new Graphcomm(members, index, edges)).orElse(null);
  }

  /** This rank's number among the first {@code count}, or {@code MPI.UNDEFINED}. */
  final int rankAmongFirst(long count) {
    if (count < 0 || count > Size()) {
      throw new MPIException("a topology of " + count + " ranks does not fit in " + Size());
    }
    return Rank() < count ? Rank() : MPI.UNDEFINED;
  }

  private Optional<Communicator> first(long count) {
    return get(() -> ranks().subset(rankAmongFirst(count) != MPI.UNDEFINED, Rank()));
  }
}
