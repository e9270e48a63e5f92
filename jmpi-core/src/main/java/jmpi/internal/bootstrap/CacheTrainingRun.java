package jmpi.internal.bootstrap;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import jmpi.Codec;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Mpi;
import jmpi.Op;
import jmpi.Request;
import jmpi.internal.text.TextFile;

/**
 * Does what most programs do first, so that a start-up cache made from its run holds their classes.
 * It is in this jar because a cache suits only class paths that begin with the one it was made for.
 */
public final class CacheTrainingRun {
  private static final int LARGE_COUNT = 1 << 16;

  record Clock(int step, double time) {}

  private CacheTrainingRun() {}

  public static void main(String[] arguments) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      int next = (world.rank() + 1) % world.size();
      int previous = (world.rank() + world.size() - 1) % world.size();
      for (int count : new int[] {1, LARGE_COUNT}) {
        double[] values = new double[count];
        Request receive = world.startReceive(Data.of(new double[count]), previous, 0);
        world.send(Data.of(values), next, 0);
        receive.await();
        world.broadcast(Data.of(values), 0);
        world.allReduce(Data.of(values), Op.SUM);
      }
      world.barrier();
      int sum = Arrays.stream(world.allGather(world.rank())).map(rank -> rank + 1).sum();
      double largest = world.allReduce((double) sum, Op.MAX);
      System.out.printf(Locale.ROOT, "%s %d %.1f%n", "rank " + world.rank(), sum, largest);
    }
    Mpi.run(1, CacheTrainingRun::grow);
    // For the classes that decode a miniapp's input.
    var _ = TextFile.readStart(Path.of(System.getProperty("java.home"), "release"), 1);
  }

  /** A rank that joins a job would otherwise load all this while the others wait for it. */
  private static void grow(Communicator world) {
    try (Malleable job = Malleable.of(world, "rehearsal")) {
      Distribution side = Distribution.block(4).withHalo(1);
      DistributedArray<double[][]> grid = job.array("grid", double[][].class, side, side);
      job.replicated("clock", Codec.of(Clock.class), new Clock(0, 0));
      job.requestSize(2);
      if (job.safePoint() == Malleable.Outcome.FRESH) {
        job.safePoint();
      }
      grid.exchangeHalos();
    }
  }
}
