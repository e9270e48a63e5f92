package jmpi.examples;

import java.util.Arrays;
import java.util.stream.LongStream;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Window;

/** Ranks draw numbers from a counter in rank 0's memory, without rank 0 taking part. */
public final class Tickets {
  private Tickets() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      long[] counter = new long[1];
      long[] ticket = new long[1];
      try (Window window = Window.create(world, Data.of(counter))) {
        window.lock(Window.Lock.SHARED, 0);
        window.getAndAccumulate(Data.of(new long[] {1}), Data.of(ticket), 0, 0, Op.SUM);
        window.unlock(0);
      }

      long[] drawn = world.allGather(ticket[0]);
      Arrays.sort(drawn);
      if (!Arrays.equals(drawn, LongStream.range(0, world.size()).toArray())) {
        throw new AssertionError(Arrays.toString(drawn));
      }
      if (world.rank() == 0) {
        System.out.println(counter[0] + " tickets drawn");
      }
    }
  }
}
