package jmpi.tests.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/**
 * Prints "rank R of N on HOST". With the argument "hold", every rank first talks to every other and
 * prints "pid R PID", and rank 0 then waits for the end of its input.
 */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) throws IOException {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      if (List.of(arguments).contains("hold")) {
        int share = 100_000;
        world.allToAll(
            Data.of(new int[share * world.size()]), Data.of(new int[share * world.size()]));
        world.barrier();
        System.out.println("pid " + world.rank() + " " + ProcessHandle.current().pid());
        if (world.rank() == 0) {
          System.in.readAllBytes();
        }
      }
      int ranks = world.allReduce(1, Op.SUM);
      String host = Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).getFirst();
      System.out.println("rank " + world.rank() + " of " + ranks + " on " + host);
    }
  }
}
