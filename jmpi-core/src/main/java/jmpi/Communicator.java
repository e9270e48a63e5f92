package jmpi;

import java.util.Optional;

/**
 * An ordered set of ranks, whose messages never mix with another communicator's. Any thread may
 * call it at any time, but all ranks must start its collectives in the same order.
 */
public interface Communicator extends PointToPoint, AutoCloseable {
  /** This rank's number, from 0. */
  int rank();

  /** The number of ranks. */
  int size();

  /** The name of the host that a rank runs on. */
  String hostName(int rank);

  /** Collective: a new communicator of the same ranks. */
  Communicator duplicate();

  /** Collective: a new communicator for each colour (0 or more), ordered by key, then by rank. */
  Communicator split(int color, int key);

  /** Collective: a new communicator of the ranks that join, and nothing for the others. */
  Optional<Communicator> subset(boolean joins, int key);

  /** Ends the whole job, with an exit status and a reason for the user. Never returns. */
  void abort(int status, String reason);

  /** Refuses further calls. Operations under way complete. Never waits for a peer. */
  @Override
  void close();
}
