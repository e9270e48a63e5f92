package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;
import jmpi.Data;

/** A buffer that holds a block for each rank, as a collective names it. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Blocks(Slice whole, long[] counts, long[] offsets) {
  /** Blocks of the first's count, in a row. */
  static Blocks equal(Slice first, int ranks) {
    int[] counts = new int[ranks];
    Arrays.fill(counts, first.count());
    return inARow(first, counts, ranks);
  }

  /** Blocks of their own counts, in a row from the start of a slice. */
  static Blocks inARow(Slice start, int[] counts, int ranks) {
    int[] offsets = new int[ranks];
    for (int i = 1; i < Math.min(ranks, counts.length); i++) {
      offsets[i] = offsets[i - 1] + counts[i - 1];
    }
    return varying(start, counts, offsets, ranks);
  }

  /** Blocks at displacements from the start of a slice, which may be negative. */
  static Blocks varying(Slice start, int[] counts, int[] displacements, int ranks) {
    if (counts.length < ranks || displacements.length < ranks) {
      throw new MPIException(ranks + " ranks need as many counts and displacements");
    }
    int[] used = IntStream.range(0, ranks).filter(i -> counts[i] != 0).toArray();
    int low = Arrays.stream(used).map(i -> displacements[i]).min().orElse(0);
    int high = Arrays.stream(used).map(i -> displacements[i] + counts[i]).max().orElse(0);
    Blocks blocks = new Blocks(start.block(low, high - low), new long[ranks], new long[ranks]);
    for (int i : used) {
      blocks.counts[i] = counts[i];
      blocks.offsets[i] = (long) displacements[i] - low;
    }
    return blocks;
  }

  /** What a rank passes for blocks that only the root has. */
  static Blocks unused(Slice start, int ranks) {
    return new Blocks(start.block(0, 0), new long[ranks], new long[ranks]);
  }

  Slice of(int rank) {
    return whole.block((int) offsets[rank], (int) counts[rank]);
  }

  Data data() {
    return whole.data();
  }
}
