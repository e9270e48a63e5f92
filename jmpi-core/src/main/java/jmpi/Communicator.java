package jmpi;

import java.util.List;
import java.util.Optional;
import jmpi.internal.comm.Intracomm;
import jmpi.internal.observe.ObservedCommunicator;
import org.jspecify.annotations.Nullable;

/**
 * An intracommunicator: an ordered set of ranks, whose messages never mix with another
 * communicator's. Any thread may call it at any time, but all ranks start its collectives in the
 * same order, so only one thread at a time can be in one.
 */
public sealed interface Communicator extends Comm, ObjectCollectives
    permits Intracomm, ObservedCommunicator {

  /** {@code MPI_Get_processor_name}: the name of the host that a rank runs on. */
  String hostName(int rank);

  /** {@code MPI_Comm_dup}, collective: a new communicator of the same ranks. */
  @Override
  Communicator duplicate();

  /** {@code MPI_Comm_idup}, collective: starts to make a duplicate. */
  @Override
  Pending<Communicator> startDuplicate();

  /**
   * {@code MPI_Comm_split}, collective: a new communicator for each colour (0 or more), ordered by
   * key, then by rank.
   */
  Communicator split(int color, int key);

  /**
   * {@code MPI_Comm_split}, collective: a new communicator of the ranks that join, and nothing for
   * the others, as with {@code MPI_UNDEFINED}.
   */
  Optional<Communicator> subset(boolean joins, int key);

  /**
   * {@code MPI_Comm_split_type}, collective: a new communicator for each host, whose ranks can
   * share memory.
   */
  Communicator splitByHost(int key);

  /**
   * {@code MPI_Comm_create}, collective: a new communicator of a group, and nothing for ranks
   * outside it. Ranks may pass different groups, but each member of one must pass that one, or the
   * call throws.
   */
  Optional<Communicator> create(Group group);

  /**
   * {@code MPI_Comm_create_group}, collective among a group's members alone. The tag keeps apart
   * calls made at the same time.
   */
  Communicator createAmong(Group group, int tag);

  /**
   * {@code MPI_Comm_spawn_multiple}, collective: starts ranks in a world of their own, and returns
   * an intercommunicator to them, which they get from {@link Mpi#parent}. Only the root's launches
   * are read. If they cannot start, this throws on every rank and the job goes on.
   */
  Intercommunicator spawn(List<Launch> launches, int root);

  /**
   * {@code MPI_Comm_accept}, collective: waits for a group to connect to the root's port. Other
   * ranks' ports are ignored.
   */
  Intercommunicator accept(@Nullable Port port, int root);

  /**
   * {@code MPI_Comm_connect}, collective: waits until a group, of this job or another, accepts at
   * the port that the root names. Other ranks' names are ignored.
   */
  Intercommunicator connect(@Nullable String portName, int root);

  /**
   * {@code MPIX_Comm_revoke}: makes every rank's pending and later calls on this communicator fail
   * as {@link MpiException.Kind#REVOKED}, except {@link #shrink} and {@link #agree(int)}. One rank
   * may call it alone, to stop the others waiting for what it will no longer send.
   */
  void revoke();

  /** {@code MPIX_Comm_is_revoked}: whether this rank has heard that the communicator is revoked. */
  boolean isRevoked();

  /**
   * {@code MPIX_Comm_shrink}, collective over the surviving ranks: a new communicator of them, in
   * their old order. It works whoever dies meanwhile; a rank that dies too late to be left out
   * fails the new communicator's calls, which can then be shrunk in turn.
   */
  Communicator shrink();

  /**
   * {@code MPIX_Comm_agree}, collective over the surviving ranks: the bitwise AND of their flags.
   * All get the same outcome, whoever dies meanwhile.
   *
   * @throws MpiException on all of them alike, if a rank is lost and not all had {@linkplain
   *     #acknowledgeLosses acknowledged} that
   */
  int agree(int flags);

  /** As {@link #agree(int)}: whether all surviving ranks passed true. */
  default boolean agree(boolean flag) {
    return agree(flag ? 1 : 0) != 0;
  }

  /**
   * {@code MPIX_Comm_ack_failed}: returns the ranks that this one knows to be lost, ascending.
   * Their loss no longer fails its receives from any source.
   */
  int[] acknowledgeLosses();
}
