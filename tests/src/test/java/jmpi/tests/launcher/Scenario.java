package jmpi.tests.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/** A program whose rank 1 does the deed that its first argument names. */
public final class Scenario {
  private static int copiesOfMain;

  private Scenario() {}

  public static void main(String[] arguments) throws Exception {
    String deed = arguments[0];
    boolean culprit = "1".equals(System.getenv("JMPI_RANK"));
    if (culprit && deed.equals("skip-init")) {
      return;
    }
    if (deed.equals("dawdle")) {
      leaveFile();
      System.out.println("ready " + ProcessHandle.current().pid());
      forever();
    }
    copiesOfMain++;
    Mpi mpi = Mpi.init();
    Communicator world = mpi.world();
    try (mpi) {
      int sum = world.allReduce(world.rank(), Op.SUM);
      long pid = ProcessHandle.current().pid();
      System.out.printf("ready %d rank %d sum %d mains %d%n", pid, world.rank(), sum, copiesOfMain);
      if (deed.endsWith("-stubbornly")) {
        Runtime.getRuntime().addShutdownHook(new Thread(Scenario::forever));
        new Thread(Scenario::forever).start();
      }
      world.barrier();
      act(deed.replace("-stubbornly", ""), mpi, world);
    }
    if (deed.equals("exit-0-after-close")) {
      System.exit(0);
    }
  }

  private static void act(String deed, Mpi mpi, Communicator world) throws Exception {
    switch (deed) {
      case "succeed" -> {}
      case "await-input" -> world.allReduce(System.in.read(), Op.MAX);
      case "all-throw" -> throw new IllegalStateException("everybody fails");
      case "init-twice" -> Mpi.init();
      case "exit-0-after-close" -> {
        int[] large = new int[1 << 20];
        if (world.rank() == 1) {
          large[large.length - 1] = 42;
          world.send(Data.of(large), 0, 0);
        } else if (world.rank() == 0) {
          world.receive(Data.of(large), 1, 0);
          Thread.sleep(300);
          System.out.println("received " + large[large.length - 1]);
        }
      }
      default -> {
        leaveFile();
        if (world.rank() == 1) {
          misbehave(deed, mpi);
        }
        world.receive(Data.of(new int[1]), 1, 0);
      }
    }
  }

  private static void misbehave(String deed, Mpi mpi) {
    switch (deed) {
      case "throw" -> throw new IllegalStateException("rank 1 fails");
      case "abort" -> mpi.world().abort(7, "the mesh is broken");
      case "exit-3" -> System.exit(3);
      case "exit-0" -> System.exit(0);
      case "halt" -> Runtime.getRuntime().halt(5);
      case "exit-4-after-close" -> {
        mpi.close();
        System.exit(4);
      }
      default -> forever();
    }
  }

  /** As a rank does that is killed before it can unlink its shared memory. */
  private static void leaveFile() throws IOException {
    String folder = System.getenv("JMPI_SHM_DIR");
    String jobId = System.getenv("JMPI_AGENT").split(":", -1)[0];
    if (folder != null) {
      Files.createTempFile(Path.of(folder), "jmpi-" + jobId + "-", "");
    }
  }

  private static void forever() {
    while (true) {
      LockSupport.park();
    }
  }
}
