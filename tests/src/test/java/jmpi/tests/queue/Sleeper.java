package jmpi.tests.queue;

import java.util.HashMap;
import java.util.Map;
import jmpi.Codec;
import jmpi.Malleable;
import jmpi.Mpi;
import jmpi.NoStaticState;
import jmpi.Op;
import jmpi.Replicated;

/**
 * A malleable job that sleeps between its safe points. Each argument is like {@code 4=19.1}: the
 * seconds that the whole job takes on so many ranks. Only the time between safe points counts as
 * work, so its start and the pauses of its resizes come on top.
 */
@NoStaticState
public final class Sleeper {
  private static final double STEP_SECONDS = 0.1;

  private Sleeper() {}

  public static void main(String[] arguments) throws InterruptedException {
    Map<Integer, Double> seconds = new HashMap<>();
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      seconds.put(Integer.valueOf(parts[0]), Double.valueOf(parts[1]));
    }
    try (Mpi mpi = Mpi.init();
        Malleable job = Malleable.of(mpi.world(), "sleeper")) {
      Replicated<Double> left = job.replicated("left", Codec.of(Double.class), 1.0);
      long began = 0;
      do {
        Malleable.Outcome outcome = job.safePoint();
        if (outcome == Malleable.Outcome.LEAVE) {
          return;
        }
        began = outcome == Malleable.Outcome.UNCHANGED ? began : System.nanoTime();
        double whole = seconds.get(job.world().size());
        Thread.sleep((long) Math.ceil(1000 * Math.min(STEP_SECONDS, left.get() * whole)));
        long now = System.nanoTime();
        left.set(left.get() - job.world().allReduce((now - began) / 1e9, Op.MAX) / whole);
        began = now;
      } while (left.get() > 0);
    }
  }
}
