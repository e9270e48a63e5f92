package jmpi;

/** What a {@link Communicator} and an {@link Intercommunicator} have in common. */
public sealed interface Comm extends PointToPoint, Collectives, AutoCloseable
    permits Communicator, Intercommunicator {
  /** This rank's number in its own group, from 0. */
  int rank();

  /** The number of ranks in this rank's group. */
  int size();

  /** This rank's group. */
  Group group();

  /** This rank's name, attributes and hints for the communicator. */
  Labels labels();

  /** Collective: a new communicator of the same ranks. */
  Comm duplicate();

  /** Collective: starts to make a duplicate. */
  Pending<? extends Comm> startDuplicate();

  /** Ends the whole job, with an exit status and a reason for the user. Never returns. */
  void abort(int status, String reason);

  /** Refuses further calls. Operations under way complete. Never waits for a peer. */
  @Override
  void close();
}
