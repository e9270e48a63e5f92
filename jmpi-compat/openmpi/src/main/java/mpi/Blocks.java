package mpi;

import jmpi.Data;
import org.jspecify.annotations.Nullable;

/** A buffer that holds a block of its own count and displacement for each rank. */
final class Blocks {
  final Data data;
  final long[] counts;
  final long[] offsets;

  Blocks(@Nullable Object buffer, int[] counts, int[] displacements, Datatype type, int ranks)
      throws MPIException {
    this.counts = widen(counts, ranks);
    this.offsets = widen(displacements, ranks);
    long end = 0;
    for (int rank = 0; rank < ranks; rank++) {
      if (counts[rank] == 0) {
        offsets[rank] = 0;
      }
      end = Math.max(end, offsets[rank] + counts[rank]);
    }
    this.data = Memory.whole(buffer).as(type.layout(), end);
  }

  /** What a rank passes for blocks that only the root has. */
  Blocks(int ranks) {
    this.data = Data.empty();
    this.counts = new long[ranks];
    this.offsets = counts;
  }

  /** Blocks of their own types, at displacements in bytes. */
  static Data[] ofTypes(
      @Nullable Object buffer, int[] counts, int[] displacements, Datatype[] types, int ranks)
      throws MPIException {
    requireLength(Math.min(types.length, Math.min(counts.length, displacements.length)), ranks);
    Data whole = Memory.whole(buffer);
    Data[] blocks = new Data[ranks];
    for (int i = 0; i < ranks; i++) {
      blocks[i] =
          counts[i] == 0 ? Data.empty() : whole.as(types[i].layout(), displacements[i], counts[i]);
    }
    return blocks;
  }

  /** The first {@code length} values; programs often pass longer arrays. */
  static long[] widen(int[] values, int length) throws MPIException {
    requireLength(values.length, length);
    long[] wide = new long[length];
    for (int i = 0; i < length; i++) {
      wide[i] = values[i];
    }
    return wide;
  }

  private static void requireLength(int length, int needed) throws MPIException {
    if (length < needed) {
      throw new MPIException(
          MPI.ERR_ARG, needed + " blocks, but an array has " + length + " entries");
    }
  }
}
