package jmpi.tests.state;

import java.util.Arrays;
import jmpi.Codec;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Malleable.Outcome;
import jmpi.Mpi;
import jmpi.Replicated;

/** Counts for ever, in every cell of 16 MB, so that a checkpoint of two steps would show. */
public final class Counter {
  private static final int CELLS = 2_000_000;

  private Counter() {}

  public static void main(String[] arguments) {
    try (Mpi mpi = Mpi.init();
        Malleable job = Malleable.of(mpi.world(), "counter")) {
      DistributedArray<long[]> cells = job.array("cells", long[].class, Distribution.block(CELLS));
      Replicated<Long> step = job.replicated("step", Codec.of(Long.class), 0L);
      for (; ; step.set(step.get() + 1)) {
        Outcome outcome = job.safePoint();
        long now = step.get();
        if (Arrays.stream(cells.local()).anyMatch(cell -> cell != now)) {
          throw new AssertionError("a cell is not of step " + now);
        }
        job.world().barrier();
        if (job.world().rank() == 0) {
          System.out.println(outcome + " " + now + " " + ProcessHandle.current().pid());
        }
        Arrays.fill(cells.local(), now + 1);
      }
    }
  }
}
