package jmpi.internal.micro;

import java.util.Arrays;
import jmpi.Communicator;
import jmpi.Op;
import org.HdrHistogram.Histogram;

/** Times one step that all ranks take together, within a budget of seconds. */
record Timer(Communicator world, Runnable step, double budget) {
  private static final int BATCHES = 15;
  private static final double WARM_UP_SHARE = 0.64;

  /** The seconds of one step: the median over batches, after a warm-up that sizes them. */
  double warmSeconds() {
    int repeats = 1;
    for (double spent = 0; spent < budget * WARM_UP_SHARE; ) {
      double seconds = batch(repeats);
      spent += seconds;
      if (seconds < budget * (1 - WARM_UP_SHARE) / BATCHES) {
        repeats *= 2;
      }
    }
    double[] samples = new double[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      samples[i] = batch(repeats) / repeats;
    }
    Arrays.sort(samples);
    return samples[BATCHES / 2];
  }

  /** Seconds that the slowest rank took, so that every rank takes the same decisions. */
  double batch(int repeats) {
    world.barrier();
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      step.run();
    }
    return world.allReduce((System.nanoTime() - start) * 1e-9, Op.MAX);
  }

  /** This rank's nanoseconds for each of many steps, which include one reading of the clock. */
  Histogram singleSteps(double stepSeconds) {
    int steps = Math.clamp((long) (budget / 4 / stepSeconds), BATCHES, 1_000_000);
    long[] ends = new long[steps + 1];
    world.barrier();
    ends[0] = System.nanoTime();
    for (int i = 1; i <= steps; i++) {
      step.run();
      ends[i] = System.nanoTime();
    }
    Histogram nanos = new Histogram(3);
    for (int i = 1; i <= steps; i++) {
      nanos.recordValue(ends[i] - ends[i - 1]);
    }
    return nanos;
  }
}
