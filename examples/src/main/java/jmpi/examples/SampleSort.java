package jmpi.examples;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import jmpi.Communicator;
import jmpi.Mpi;

/** Sorts keys across ranks: a sample gives each rank a range, and each key goes to its range. */
public final class SampleSort {
  private static final int SAMPLES = 64;

  private SampleSort() {}

  public static void main(String[] args) {
    try (Mpi mpi = Mpi.init()) {
      Communicator world = mpi.world();
      long[] keys = new Random(world.rank()).longs(100_000).toArray();
      long[] sorted = sort(world, keys);

      long[] all = world.gatherVarying(sorted, 0);
      if (!Arrays.equals(all, LongStream.of(world.gatherVarying(keys, 0)).sorted().toArray())) {
        throw new AssertionError("the ranks' keys are not the sorted input");
      }
      if (world.rank() == 0) {
        System.out.println(all.length + " keys are in order");
      }
    }
  }

  /** Returns this rank's keys, sorted, and none greater than any of the next rank's. */
  private static long[] sort(Communicator world, long[] keys) {
    long[] mine = LongStream.of(keys).sorted().toArray();
    long[] sample = new long[Math.min(SAMPLES, mine.length)];
    Arrays.setAll(sample, i -> mine[(int) ((long) i * mine.length / sample.length)]);
    long[] splitters = LongStream.of(world.allGatherVarying(sample)).sorted().toArray();

    long[] counts = new long[world.size()];
    int rank = 0;
    for (long key : mine) {
      while (rank + 1 < counts.length
          && key >= splitters[(rank + 1) * splitters.length / counts.length]) {
        rank++;
      }
      counts[rank]++;
    }
    return LongStream.of(world.allToAllVarying(mine, counts)).sorted().toArray();
  }
}
