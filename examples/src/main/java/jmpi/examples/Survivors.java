package jmpi.examples;

import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Op;

/** Adds up numbers in rounds, and keeps the right total whichever ranks are killed meanwhile. */
public final class Survivors {
  private static final long NUMBERS_PER_ROUND = 10_000;

  private Survivors() {}

  /**
   * Run it with {@code jmpirun --survive}. It ends when no more ranks are left than its argument.
   */
  public static void main(String[] args) {
    int enough = args.length > 0 ? Integer.parseInt(args[0]) : 1;
    try (Mpi mpi = Mpi.init()) {
      Communicator ranks = mpi.world();
      System.out.println("rank " + ranks.rank() + " is process " + ProcessHandle.current().pid());
      long total = 0;
      long round = 0;
      for (boolean over = false; !over; ) {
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
          over = ranks.size() <= enough;
        } else {
          ranks = ranks.shrink();
        }
      }
      long count = round * NUMBERS_PER_ROUND;
      if (total != count / 2 * (count - 1)) {
        throw new AssertionError(total);
      }
      System.out.println("one of " + ranks.size() + " survivors has the right total");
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
