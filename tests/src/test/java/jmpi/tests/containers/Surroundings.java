package jmpi.tests.containers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;

/** Every rank talks to every other and prints what it sees. Rank 0 then waits for its input. */
public final class Surroundings {
  private Surroundings() {}

  public static void main(String[] arguments) throws IOException {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int[] shares = new int[1_000_000 * world.size()];
      world.allToAll(Data.of(shares), Data.of(shares.clone()));
      System.out.printf(
          "rank=%d image=%b cores=%d heap=%d shm=%d container=%s%n",
          world.rank(),
          System.getProperty("java.home").equals("/opt/java"),
          Runtime.getRuntime().availableProcessors(),
          Runtime.getRuntime().maxMemory() >> 20,
          new File("/dev/shm").getTotalSpace() >> 20,
          Files.readSymbolicLink(Path.of("/proc/self/ns/pid")));
      if (world.rank() == 0) {
        System.out.println("input " + HexFormat.of().formatHex(System.in.readAllBytes()));
      }
      world.barrier();
    }
  }
}
