package jmpi;

import jmpi.internal.collective.ArrayCalls;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on whole arrays, for all eight primitive types. They work out their own counts
 * and displacements.
 *
 * <p>Broadcasts, reductions and scans work in place and return their argument; clone it to keep its
 * elements. The other calls return a new array, whose blocks are in rank order. If that would have
 * more elements than a Java array can, the call throws on all ranks.
 */
public sealed interface ArrayCollectives permits Collectives {
  /**
   * {@code MPI_Bcast}: fills each rank's array with the root's, and returns it. All must be equally
   * long.
   */
  default double[] broadcast(double[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default float[] broadcast(float[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default long[] broadcast(long[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default int[] broadcast(int[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default short[] broadcast(short[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default char[] broadcast(char[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default byte[] broadcast(byte[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /** As {@link #broadcast(double[], int)}. */
  default boolean[] broadcast(boolean[] array, int root) {
    return ArrayCalls.broadcast(this, array, root);
  }

  /**
   * {@code MPI_Reduce} in place: the root's array takes all ranks' elements combined, and is
   * returned. The other ranks' arrays stay as they are, and they get an empty one.
   */
  default double[] reduce(double[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default float[] reduce(float[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default long[] reduce(long[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default int[] reduce(int[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default short[] reduce(short[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default char[] reduce(char[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default byte[] reduce(byte[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /** As {@link #reduce(double[], Op, int)}. */
  default boolean[] reduce(boolean[] array, Op op, int root) {
    return ArrayCalls.reduce(this, array, op, root);
  }

  /**
   * {@code MPI_Allreduce} in place: each rank's array takes all ranks' elements combined, and is
   * returned.
   */
  default double[] allReduce(double[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default float[] allReduce(float[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default long[] allReduce(long[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default int[] allReduce(int[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default short[] allReduce(short[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default char[] allReduce(char[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default byte[] allReduce(byte[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /** As {@link #allReduce(double[], Op)}. */
  default boolean[] allReduce(boolean[] array, Op op) {
    return ArrayCalls.allReduce(this, array, op);
  }

  /**
   * {@code MPI_Scan} in place: each rank's array takes the elements of all ranks up to and
   * including it, combined, and is returned.
   */
  default double[] scan(double[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default float[] scan(float[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default long[] scan(long[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default int[] scan(int[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default short[] scan(short[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default char[] scan(char[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default byte[] scan(byte[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /** As {@link #scan(double[], Op)}. */
  default boolean[] scan(boolean[] array, Op op) {
    return ArrayCalls.scan(this, array, op);
  }

  /**
   * {@code MPI_Exscan} in place: each rank's array takes the elements of all lower ranks combined,
   * and is returned. Rank 0's takes what {@link ValueCollectives#exclusiveScan(double, Op)} gives
   * it.
   */
  default double[] exclusiveScan(double[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default float[] exclusiveScan(float[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default long[] exclusiveScan(long[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default int[] exclusiveScan(int[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default short[] exclusiveScan(short[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default char[] exclusiveScan(char[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default byte[] exclusiveScan(byte[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /** As {@link #exclusiveScan(double[], Op)}. */
  default boolean[] exclusiveScan(boolean[] array, Op op) {
    return ArrayCalls.exclusiveScan(this, array, op);
  }

  /**
   * {@code MPI_Reduce_scatter_block}: combines all ranks' elements, and returns this rank's equal
   * block of the result.
   */
  default double[] reduceScatter(double[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default float[] reduceScatter(float[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default long[] reduceScatter(long[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default int[] reduceScatter(int[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default short[] reduceScatter(short[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default char[] reduceScatter(char[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default byte[] reduceScatter(byte[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /** As {@link #reduceScatter(double[], Op)}. */
  default boolean[] reduceScatter(boolean[] array, Op op) {
    return ArrayCalls.reduceScatter(this, array, op);
  }

  /**
   * {@code MPI_Gather}: returns all ranks' equally long arrays joined on the root, and an empty
   * array elsewhere.
   */
  default double[] gather(double[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default float[] gather(float[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default long[] gather(long[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default int[] gather(int[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default short[] gather(short[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default char[] gather(char[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default byte[] gather(byte[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /** As {@link #gather(double[], int)}. */
  default boolean[] gather(boolean[] mine, int root) {
    return ArrayCalls.gather(this, mine, root);
  }

  /**
   * {@code MPI_Gatherv}: returns all ranks' arrays, of any lengths, joined on the root, and an
   * empty array elsewhere.
   */
  default double[] gatherVarying(double[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default float[] gatherVarying(float[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default long[] gatherVarying(long[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default int[] gatherVarying(int[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default short[] gatherVarying(short[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default char[] gatherVarying(char[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default byte[] gatherVarying(byte[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** As {@link #gatherVarying(double[], int)}. */
  default boolean[] gatherVarying(boolean[] mine, int root) {
    return ArrayCalls.gatherVarying(this, mine, root);
  }

  /** {@code MPI_Allgather}: returns all ranks' equally long arrays, joined. */
  default double[] allGather(double[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default float[] allGather(float[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default long[] allGather(long[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default int[] allGather(int[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default short[] allGather(short[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default char[] allGather(char[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default byte[] allGather(byte[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** As {@link #allGather(double[])}. */
  default boolean[] allGather(boolean[] mine) {
    return ArrayCalls.allGather(this, mine);
  }

  /** {@code MPI_Allgatherv}: returns all ranks' arrays, of any lengths, joined. */
  default double[] allGatherVarying(double[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default float[] allGatherVarying(float[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default long[] allGatherVarying(long[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default int[] allGatherVarying(int[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default short[] allGatherVarying(short[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default char[] allGatherVarying(char[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default byte[] allGatherVarying(byte[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /** As {@link #allGatherVarying(double[])}. */
  default boolean[] allGatherVarying(boolean[] mine) {
    return ArrayCalls.allGatherVarying(this, mine);
  }

  /**
   * {@code MPI_Scatterv}: deals the root's array out in even shares, and returns this rank's. If
   * the ranks do not divide its length, the first ones get one element more. The other ranks'
   * arrays are ignored, and may be empty or null.
   */
  default double[] scatterVarying(double @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, double[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default float[] scatterVarying(float @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, float[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default long[] scatterVarying(long @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, long[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default int[] scatterVarying(int @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, int[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default short[] scatterVarying(short @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, short[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default char[] scatterVarying(char @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, char[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default byte[] scatterVarying(byte @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, byte[].class, root);
  }

  /** As {@link #scatterVarying(double[], int)}. */
  default boolean[] scatterVarying(boolean @Nullable [] whole, int root) {
    return ArrayCalls.scatterVarying(this, whole, boolean[].class, root);
  }

  /**
   * {@code MPI_Alltoall}: sends each rank its equal block of the array, and returns the blocks
   * received, joined.
   */
  default double[] allToAll(double[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default float[] allToAll(float[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default long[] allToAll(long[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default int[] allToAll(int[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default short[] allToAll(short[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default char[] allToAll(char[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default byte[] allToAll(byte[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /** As {@link #allToAll(double[])}. */
  default boolean[] allToAll(boolean[] blocks) {
    return ArrayCalls.allToAll(this, blocks);
  }

  /**
   * {@code MPI_Alltoallv}: sends the first {@code sendCounts[0]} elements to rank 0, the next
   * {@code sendCounts[1]} to rank 1 and so on, and returns the blocks received, joined. If one
   * rank's counts do not add up to its array's length, the call throws on all.
   */
  default double[] allToAllVarying(double[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default float[] allToAllVarying(float[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default long[] allToAllVarying(long[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default int[] allToAllVarying(int[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default short[] allToAllVarying(short[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default char[] allToAllVarying(char[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default byte[] allToAllVarying(byte[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }

  /** As {@link #allToAllVarying(double[], long[])}. */
  default boolean[] allToAllVarying(boolean[] blocks, long[] sendCounts) {
    return ArrayCalls.allToAllVarying(this, blocks, sendCounts);
  }
}
