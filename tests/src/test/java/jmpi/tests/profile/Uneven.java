package jmpi.tests.profile;

import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;

/** Two ranks whose calls are known. Its argument, if any, is how rank 1 ends. */
public final class Uneven {
  static final int MESSAGES = 10;
  static final int MESSAGE_BYTES = 80_000;
  static final int SUMS = 300;
  static final int WORK_MILLIS = 200;

  private Uneven() {}

  public static void main(String[] arguments) throws InterruptedException {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      for (int message = 0; message < MESSAGES; message++) {
        pass(world);
      }
      for (int sum = 0; sum < SUMS; sum++) {
        add(world);
      }
      if (world.rank() == 0) {
        world.sendReceive(Data.empty(), 1, 0, Data.empty(), 1, 0);
        return;
      }
      world.receive(Data.empty(), 0, 0); // Rank 0 is in its call from here on.
      System.gc();
      Thread.sleep(WORK_MILLIS);
      end(String.join("", arguments));
      world.send(Data.empty(), 0, 0);
    }
  }

  private static void pass(Communicator world) {
    if (world.rank() == 0) {
      world.send(Data.of(new byte[MESSAGE_BYTES]), 1, 0);
    } else {
      world.receive(Data.of(new byte[2 * MESSAGE_BYTES]), 0, 0);
    }
  }

  private static void add(Communicator world) {
    world.allReduce(1.0, Op.SUM);
  }

  private static void end(String how) {
    if (how.equals("halt")) {
      Runtime.getRuntime().halt(5);
    }
    while (how.equals("stall")) {
      System.out.println("stalled");
      LockSupport.park();
    }
  }
}
