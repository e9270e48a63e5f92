package jmpi.miniapps.laplace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import jmpi.Communicator;
import jmpi.DistributedArray;
import jmpi.Distribution;
import jmpi.Malleable;
import jmpi.Op;
import jmpi.miniapps.common.Range;

/** One rank's rows of the plate. The edges' fixed temperatures lie in the outer halo. */
final class Plate implements AutoCloseable {
  private static final double HOTTEST = 100;

  /** What a JSON reader that has only doubles keeps exactly. */
  private static final int CHECKSUM_BITS = 53;

  private final int size;
  private final int threads;
  private final DistributedArray<double[][]> temperature;
  private final ExecutorService helpers = Executors.newCachedThreadPool();
  private final List<Band> bands = new ArrayList<>();
  private double[][] spare = {};

  Plate(Malleable job, int size, int threads) {
    this.size = size;
    this.threads = threads;
    temperature =
        job.array(
            "temperature",
            double[][].class,
            Distribution.block(size).withHalo(1),
            Distribution.whole(size).withHalo(1));
  }

  /** The memory of one rank's two grids. */
  static double bytes(int size, int ranks) {
    return 2.0 * Double.BYTES * (Math.ceilDiv(size, ranks) + 2) * (size + 2);
  }

  /** The right and bottom edges rise toward their shared corner. All else is 0. */
  void reset() {
    double[][] grid = temperature.local();
    for (int row = 0; row < grid.length; row++) {
      Arrays.fill(grid[row], 0);
      double position = (double) (temperature.globalIndex(0, row) + 1);
      grid[row][size + 1] = HOTTEST / size * position;
      if (position > size) {
        Arrays.setAll(grid[row], column -> HOTTEST / size * column);
      }
    }
  }

  /** Gets ready for the rows that this rank has now. */
  void adopt() {
    double[][] grid = temperature.local();
    spare = new double[grid.length][];
    Arrays.setAll(spare, row -> grid[row].clone());
    bands.clear();
    for (int thread = 0; thread < threads; thread++) {
      Range rows = Range.share(temperature.ownedCount(0), threads, thread);
      if (thread == 0 || rows.length() > 0) {
        bands.add(new Band(1 + (int) rows.start(), 1 + (int) rows.end(), size));
      }
    }
  }

  /** Collective: does one iteration, and gives the largest change on this rank. */
  double relax() {
    temperature.exchangeHalos();
    double[][] grid = temperature.local();
    double[][] next = spare;
    List<CompletableFuture<Double>> others = new ArrayList<>();
    for (Band band : bands.subList(1, bands.size())) {
      others.add(CompletableFuture.supplyAsync(() -> band.relax(grid, next), helpers));
    }
    double largest = bands.getFirst().relax(grid, next);
    for (CompletableFuture<Double> other : others) {
      largest = Math.max(largest, other.join());
    }
    temperature.setLocal(next);
    spare = grid;
    return largest;
  }

  /**
   * Collective: a sum of hashes of each cell's place and bits, and so the same however it is cut.
   */
  long checksum(Communicator world) {
    double[][] grid = temperature.local();
    long sum = 0;
    for (int row = 1; row <= temperature.ownedCount(0); row++) {
      long place = temperature.globalIndex(0, row) * size;
      for (int column = 1; column <= size; column++) {
        sum += mix(mix(place + column) ^ Double.doubleToRawLongBits(grid[row][column]));
      }
    }
    return world.allReduce(sum, Op.SUM) >>> (Long.SIZE - CHECKSUM_BITS);
  }

  /** SplitMix64's finaliser, in which every bit of the input reaches every bit of the output. */
  private static long mix(long value) {
    long bits = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 31);
  }

  @Override
  public void close() {
    helpers.close();
  }
}
