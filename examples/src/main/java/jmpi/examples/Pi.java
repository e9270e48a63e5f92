package jmpi.examples;

import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.Op;

/** The ranks share out an integral, and add up their parts. */
public final class Pi {
  private static final int STRIPS = 1_000_000;

  private Pi() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      double part = 0;
      for (int strip = world.rank(); strip < STRIPS; strip += world.size()) {
        double x = (strip + 0.5) / STRIPS;
        part += 4 / (1 + x * x) / STRIPS;
      }
      double pi = world.allReduce(part, Op.SUM);

      if (Math.abs(pi - Math.PI) > 1e-10) {
        throw new AssertionError("pi came out as " + pi);
      }
      if (world.rank() == 0) {
        System.out.println("pi is about " + pi);
      }
    }
  }
}
