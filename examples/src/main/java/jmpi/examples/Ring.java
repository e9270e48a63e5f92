package jmpi.examples;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;

/** Each rank passes its number to the next. */
public final class Ring {
  private static final int TAG = 0;

  private Ring() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int next = (world.rank() + 1) % world.size();
      int previous = (world.rank() + world.size() - 1) % world.size();

      int[] mine = {world.rank()};
      int[] theirs = new int[1];
      world.sendReceive(Data.of(mine), next, TAG, Data.of(theirs), previous, TAG);

      if (theirs[0] != previous) {
        throw new AssertionError("got " + theirs[0] + " from rank " + previous);
      }
      System.out.println("rank " + world.rank() + " heard from " + theirs[0]);
    }
  }
}
