package jmpi.examples;

import java.util.Arrays;
import jmpi.Codec;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Replicated;
import jmpi.SizeRules;

/** Heat spreads along a rod, on however many ranks the job has at each step. */
public final class MalleableRod {
  private static final int CELLS = 1001;
  private static final int STEPS = 400;
  private static final double HEAT = 100;

  private MalleableRod() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init();
        Malleable job = Malleable.of(mpi.world(), "rod", SizeRules.any().maximum(16))) {
      DistributedArray<double[]> rod =
          job.array("rod", double[].class, Distribution.block(CELLS).withHalo(1));
      Replicated<Integer> step = job.replicated("step", Codec.of(Integer.class), 0);

      for (; step.get() < STEPS; step.set(step.get() + 1)) {
        switch (job.safePoint()) {
          case FRESH ->
              Arrays.setAll(rod.local(), i -> rod.globalIndex(0, i) == CELLS / 2 ? HEAT : 0);
          case LEAVE -> {
            return;
          }
          default -> {}
        }
        rod.exchangeHalos();
        diffuse(rod.local());
        if (step.get() == STEPS / 2) {
          job.requestSize(2);
        }
      }

      double own = Arrays.stream(rod.local(), 1, 1 + rod.ownedCount(0)).sum();
      double total = job.world().allReduce(own, Op.SUM);
      if (Math.abs(total - HEAT) > 1e-9) {
        throw new AssertionError("the heat is " + total);
      }
      if (job.world().rank() == 0) {
        System.out.println(
            job.world().size() + " ranks hold " + Math.round(total) + " units of heat");
      }
    }
  }

  private static void diffuse(double[] cells) {
    double[] old = cells.clone();
    for (int i = 1; i < cells.length - 1; i++) {
      cells[i] += 0.25 * (old[i - 1] - 2 * old[i] + old[i + 1]);
    }
  }
}
