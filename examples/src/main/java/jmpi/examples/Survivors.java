package jmpi.examples;

import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;

/** Adds up numbers in rounds, and gets the same total whichever ranks are killed meanwhile. */
public final class Survivors {
  private static final long NUMBERS_PER_ROUND = 10_000;

  private Survivors() {}

  /** Run it with {@code jmpirun --survive}. The argument is the number of rounds. */
  public static void main(String[] args) {
    long rounds = args.length > 0 ? Long.parseLong(args[0]) : 100_000;
    try (Mpi mpi = Mpi.init()) {
      Communicator ranks = mpi.world();
      System.out.println("rank " + ranks.rank() + " is process " + ProcessHandle.current().pid());
      long total = 0;
      for (long round = 0; round < rounds; ) {
        long sum = 0;
        boolean done = true;
        try {
          sum = ranks.allReduce(share(round, ranks), Op.SUM);
        } catch (MpiException e) {
          requireLoss(e);
          ranks.revoke();
          done = false;
        }
        if (allAgree(ranks, done)) {
          total += sum;
          round++;
        } else {
          ranks = ranks.shrink();
        }
      }
      long count = rounds * NUMBERS_PER_ROUND;
      if (total != count / 2 * (count - 1)) {
        throw new AssertionError(total);
      }
      System.out.println("one of " + ranks.size() + " survivors has the total " + total);
    }
  }

  private static boolean allAgree(Communicator ranks, boolean done) {
    try {
      return ranks.agree(done);
    } catch (MpiException e) {
      requireLoss(e);
      return false;
    }
  }

  private static void requireLoss(MpiException e) {
    if (e.kind() != Kind.PEER_LOST && e.kind() != Kind.REVOKED) {
      throw e;
    }
  }

  private static long share(long round, Communicator ranks) {
    long sum = 0;
    for (long i = ranks.rank(); i < NUMBERS_PER_ROUND; i += ranks.size()) {
      sum += round * NUMBERS_PER_ROUND + i;
    }
    return sum;
  }
}
