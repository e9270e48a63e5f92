package jmpi.examples;

import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.Mpi;

/** Each rank finds some primes, and all ranks get the whole list. */
public final class Primes {
  private static final int LIMIT = 1000;

  private Primes() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int first = LIMIT * world.rank() / world.size();
      int end = LIMIT * (world.rank() + 1) / world.size();
      int[] mine = IntStream.range(first, end).filter(Primes::isPrime).toArray();
      int[] all = world.allGatherVarying(mine);

      if (all.length != 168 || all[167] != 997) {
        throw new AssertionError("found " + all.length + " primes");
      }
      if (world.rank() == 0) {
        System.out.println(all.length + " primes below " + LIMIT);
      }
    }
  }

  private static boolean isPrime(int n) {
    return n > 1 && IntStream.range(2, n).noneMatch(divisor -> n % divisor == 0);
  }
}
