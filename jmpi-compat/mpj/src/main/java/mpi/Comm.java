package mpi;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.Communicator;
import jmpi.Intercommunicator;
import org.jspecify.annotations.Nullable;

/** A communicator. */
public abstract class Comm extends PointToPointCalls implements Cloneable {
  /** The same as {@link #Group()}. */
  public Group group = new Group(jmpi.Group.empty());

  /** This communicator, for sending buffers. */
  @SuppressWarnings("this-escape") // It only keeps the reference.
  public final mpjdev.Comm mpjdevComm = new mpjdev.Comm(this);

  private final Map<Integer, Object> attributes = new ConcurrentHashMap<>();
  private @Nullable Transfers transfers;
  private Runnable closer = () -> {};
  private int rank;

  Comm() {}

  final void bind(Communicator communicator) {
    bind(
        new Transfers(communicator, communicator.group()),
        communicator.group(),
        communicator::close);
  }

  final void bind(Transfers bound, jmpi.Group members, Runnable close) {
    transfers = bound;
    closer = close;
    group = new Group(members);
    rank = group.Rank();
    attributes.putAll(Map.of(MPI.TAG_UB, Integer.MAX_VALUE, MPI.HOST, MPI.PROC_NULL, MPI.IO, rank));
  }

  @Override
  final Transfers transfers() {
    if (transfers == null) {
      throw new MPIException(
          MPI.COMM_WORLD.Is_null()
              ? "MPI.Init has not been called"
              : "the communicator is null, or was freed");
    }
    return transfers;
  }

  /** This rank's number. */
  public int Rank() throws MPIException {
    var _ = transfers();
    return rank;
  }

  /** The number of ranks; of an intercommunicator, on this side. */
  public int Size() throws MPIException {
    return Group().Size();
  }

  /** The ranks; of an intercommunicator, on this side. */
  public Group Group() throws MPIException {
    var _ = transfers();
    return group;
  }

  /** {@code MPI.IDENT}, {@code CONGRUENT}, {@code SIMILAR} or {@code UNEQUAL}. */
  public static int Compare(Comm first, Comm second) throws MPIException {
    if (first.equals(second)) {
      return MPI.IDENT;
    }
    int remote = Group.compare(first.transfers().peerGroup(), second.transfers().peerGroup());
    int worse = Math.max(remote, Group.Compare(first.group, second.group));
    return worse == MPI.IDENT ? MPI.CONGRUENT : worse;
  }

  /** Collective: a new communicator with the same ranks and topology. */
  @Override
  public abstract Object clone() throws MPIException;

  /** Frees this communicator, unless it is predefined. */
  public void Free() throws MPIException {
    if (!equals(MPI.COMM_WORLD) && !equals(MPI.COMM_SELF)) {
      transfers = null;
      closer.run();
    }
  }

  /** Whether this communicator was freed. */
  public boolean Is_null() {
    return transfers == null;
  }

  /** Whether this is an intercommunicator. */
  public boolean Test_inter() throws MPIException {
    return this instanceof Intercomm;
  }

  /** {@code MPI.CART}, {@code GRAPH} or {@code UNDEFINED}. */
  public int Topo_test() throws MPIException {
    return MPI.UNDEFINED;
  }

  /**
   * Collective over both local communicators: joins them. Their leaders meet on this communicator,
   * where the other's is {@code remoteLeader}.
   */
  public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    if (!(localComm instanceof Intracomm local && this instanceof Intracomm bridge)) {
      throw new MPIException("an intercommunicator is made from intracommunicators");
    }
    return new Intercomm(
        MPIException.get(
            () ->
                Intercommunicator.create(
                    local.ranks(), localLeader, bridge.ranks(), remoteLeader, tag)));
  }

  /** The value of {@code MPI.TAG_UB}, {@code HOST} or {@code IO}, as an {@code Integer}. */
  public Object Attr_get(int key) throws MPIException {
    Object value = attributes.get(key);
    if (value == null) {
      throw new MPIException("the communicator has no attribute " + key);
    }
    return value;
  }

  /** Removes an attribute. */
  public void Attr_delete(int key) throws MPIException {
    attributes.remove(key);
  }

  /** Ends the whole job with an exit status. */
  public void Abort(int errorcode) throws MPIException {
    MPI.abort(errorcode);
  }
}
