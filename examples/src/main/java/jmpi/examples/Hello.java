package jmpi.examples;

import jmpi.Communicator;
import jmpi.Mpi;

/** Every rank says who it is. */
public final class Hello {
  private Hello() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      System.out.println("Hello from rank " + world.rank() + " of " + world.size());
    }
  }
}
