package jmpi;

/** What a {@link Communicator} and an {@link Intercommunicator} have in common. */
public sealed interface Comm extends PointToPoint, Collectives, AutoCloseable
    permits Communicator, Intercommunicator {
  /** {@code MPI_Comm_rank}: this rank's number in its own group, from 0. */
  int rank();

  /** {@code MPI_Comm_size}: the number of ranks in this rank's group. */
  int size();

  /** {@code MPI_Comm_group}: this rank's group. */
  Group group();

  /** This rank's name, attributes and hints for the communicator. */
  Labels labels();

  /** {@code MPI_Comm_dup}, collective: a new communicator of the same ranks. */
  Comm duplicate();

  /** {@code MPI_Comm_idup}, collective: starts to make a duplicate. */
  Pending<? extends Comm> startDuplicate();

  /**
   * {@code MPI_Abort}: ends the whole job, with an exit status and a reason for the user. Never
   * returns.
   */
  void abort(int status, String reason);

  /**
   * {@code MPI_Comm_free}: refuses further calls. Operations under way complete. Never waits for a
   * peer.
   */
  @Override
  void close();
}
