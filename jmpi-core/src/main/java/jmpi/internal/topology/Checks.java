package jmpi.internal.topology;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.collective.CollectiveCalls;

/** The argument checks that topologies share. */
final class Checks {
  private Checks() {}

  static MpiException error(Communicator communicator, Kind kind, String problem) {
    return CollectiveCalls.scopeOf(communicator).error(kind, problem);
  }

  static int rank(Communicator communicator, int rank) {
    if (rank < 0 || rank >= communicator.size()) {
      throw error(
          communicator,
          Kind.RANK,
          "a topology of " + communicator.size() + " ranks has no rank " + rank);
    }
    return rank;
  }

  /** Returns a copy. */
  static int[] ranks(Communicator communicator, int[] ranks) {
    return Arrays.stream(ranks).map(rank -> rank(communicator, rank)).toArray();
  }

  static void length(Communicator communicator, int length, int needed, String what) {
    if (length != needed) {
      throw error(
          communicator,
          Kind.ARGUMENT,
          "the topology needs " + needed + " " + what + ", but got " + length);
    }
  }
}
