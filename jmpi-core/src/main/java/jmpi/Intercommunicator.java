package jmpi;

import java.util.Optional;
import jmpi.internal.comm.Intercomm;
import jmpi.internal.observe.ObservedIntercommunicator;

/**
 * Two groups with no rank in common, each of which names the other's ranks in its calls.
 *
 * <p>A collective moves data from each group to the other, and has a block for each remote rank. In
 * one with a root, the root passes {@link #ROOT}, the rest of its group {@link #NO_RANK}, and the
 * other group the root's rank. A reduce-scatter cuts its result among the local ranks. There are no
 * scans.
 */
public sealed interface Intercommunicator extends Comm
    permits Intercomm, ObservedIntercommunicator {
  /** {@code MPI_ROOT}: as a collective's root: this very rank. */
  int ROOT = Integer.MIN_VALUE + 2;

  /**
   * {@code MPI_Intercomm_create}, collective over both groups: joins them through one leader of
   * each. Only the leaders' last three arguments are read.
   *
   * @param localLeader this group's leader, as a rank of {@code local}
   * @param bridge a communicator that holds both leaders
   * @param remoteLeader the other group's leader, as a rank of {@code bridge}
   * @param tag keeps apart calls made at the same time; it meets no other message's tag
   */
  static Intercommunicator create(
      Communicator local, int localLeader, Communicator bridge, int remoteLeader, int tag) {
    return Intercomm.connect(local, localLeader, bridge, remoteLeader, tag);
  }

  /** {@code MPI_Comm_remote_size}: the number of ranks in the other group. */
  int remoteSize();

  /** {@code MPI_Comm_remote_group}: the other group. */
  Group remoteGroup();

  /**
   * {@code MPI_Intercomm_merge}, collective: one communicator of both groups. If only one passes
   * {@code high}, it comes last.
   */
  Communicator merge(boolean high);

  /** {@code MPI_Comm_dup}, collective: a new intercommunicator of the same groups. */
  @Override
  Intercommunicator duplicate();

  /** {@code MPI_Comm_idup}, collective: starts to make a duplicate. */
  @Override
  Pending<Intercommunicator> startDuplicate();

  /**
   * {@code MPI_Comm_split}, collective: a new intercommunicator for each colour (0 or more) that
   * both groups have.
   */
  Optional<Intercommunicator> split(int color, int key);

  /**
   * {@code MPI_Comm_split}, collective: a new intercommunicator of the ranks that join, if some of
   * each group do.
   */
  Optional<Intercommunicator> subset(boolean joins, int key);

  /**
   * {@code MPI_Comm_create}, collective: a new intercommunicator of the part of itself that each
   * group names.
   */
  Optional<Intercommunicator> create(Group group);

  /**
   * {@code MPI_Comm_disconnect}, collective: waits until all ranks of the other group have called
   * it too, and closes.
   */
  default void disconnect() {
    barrier();
    close();
  }
}
