package jmpi.tests.diagnosis;

import java.time.Duration;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.Op;

/** Rank 1 fills its heap, and then either gives it back or fails. */
public final class FullHeap {
  private static Object[] hoard;

  private FullHeap() {}

  public static void main(String[] arguments) {
    boolean recovers = arguments[0].equals("recovers");
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      world.barrier();
      if (world.rank() == 1) {
        long end = System.nanoTime() + Duration.ofMillis(700).toNanos();
        while (hoard == null || System.nanoTime() < end) {
          try {
            fill();
          } catch (OutOfMemoryError e) {
            if (!recovers) {
              throw e;
            }
          }
        }
        hoard = null;
      }
      System.out.println(world.allReduce(1, Op.SUM));
    }
  }

  private static void fill() {
    while (true) {
      hoard = new Object[] {hoard, new long[8]};
    }
  }
}
