package jmpi;

import jmpi.internal.collective.CollectiveCalls;

/**
 * Operations that all ranks of a communicator call, in the same order and with matching sizes.
 *
 * <p>Counts and offsets are in elements, one of each for every rank. Pass {@link Data#empty} for a
 * buffer that a rank has no use for. To work in place, pass the same {@link Data} as {@code in} and
 * {@code out}; where one of the two holds a block for each rank, pass that whole buffer, and the
 * rank's own block is used.
 *
 * <p>A reduction gives the same bits on every rank, and on every run with the same ranks and hosts.
 */
public sealed interface Collectives permits Comm, CollectiveCalls {
  /** Returns once every rank has called it. */
  void barrier();

  /** Copies the root's data to every rank's. */
  void broadcast(Data data, int root);

  /** The root's value. */
  int broadcast(int value, int root);

  /** The root's value. */
  long broadcast(long value, int root);

  /** The root's value. */
  double broadcast(double value, int root);

  /** Combines all ranks' {@code in}, element by element, into the root's {@code out}. */
  void reduce(Data in, Data out, Op op, int root);

  /** Combines all ranks' {@code in}, element by element, into every rank's {@code out}. */
  void allReduce(Data in, Data out, Op op);

  /** Replaces each rank's elements with those of all ranks combined. */
  void allReduce(Data inPlace, Op op);

  /** All ranks' values combined. */
  int allReduce(int value, Op op);

  /** All ranks' values combined. */
  long allReduce(long value, Op op);

  /** All ranks' values combined. */
  double allReduce(double value, Op op);

  /** All ranks' values combined. */
  boolean allReduce(boolean value, Op op);

  /** Puts each rank's {@code in} in its block of the root's {@code out}. */
  void gather(Data in, Data out, int root);

  /** Gathers blocks of any size. Only the root's counts and offsets are read. */
  void gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root);

  /** On the root, all ranks' arrays joined in rank order; elsewhere, an empty array. */
  byte[] gatherVarying(byte[] mine, int root);

  /** On the root, all ranks' arrays joined in rank order; elsewhere, an empty array. */
  int[] gatherVarying(int[] mine, int root);

  /** On the root, all ranks' arrays joined in rank order; elsewhere, an empty array. */
  long[] gatherVarying(long[] mine, int root);

  /** On the root, all ranks' arrays joined in rank order; elsewhere, an empty array. */
  double[] gatherVarying(double[] mine, int root);

  /** Puts each rank's block of the root's {@code in} in that rank's {@code out}. */
  void scatter(Data in, Data out, int root);

  /** Scatters blocks of any size. Only the root's counts and offsets are read. */
  void scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root);

  /** Puts each rank's {@code in} in its block of every rank's {@code out}. */
  void allGather(Data in, Data out);

  /** All ranks' values, by rank. */
  int[] allGather(int value);

  /** All ranks' values, by rank. */
  long[] allGather(long value);

  /** All ranks' values, by rank. */
  double[] allGather(double value);

  /** Gathers blocks of any size on every rank. */
  void allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

  /** All ranks' arrays, of any lengths, joined in rank order. */
  byte[] allGatherVarying(byte[] mine);

  /** All ranks' arrays, of any lengths, joined in rank order. */
  int[] allGatherVarying(int[] mine);

  /** All ranks' arrays, of any lengths, joined in rank order. */
  long[] allGatherVarying(long[] mine);

  /** All ranks' arrays, of any lengths, joined in rank order. */
  double[] allGatherVarying(double[] mine);

  /**
   * Puts block j of rank i's {@code in} in block i of rank j's {@code out}. Each rank's {@code in}
   * is cut into equal blocks.
   */
  void allToAll(Data in, Data out);

  /** Sends {@code in[j]} to rank j and receives {@code out[j]} from it: MPI's alltoallw. */
  void allToAll(Data[] in, Data[] out);

  /**
   * Exchanges blocks of any size. In place, only the counts and offsets of {@code out} are read.
   */
  void allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);

  /**
   * Combines all ranks' {@code in}, and gives each rank its equal block of the result. In place,
   * that block replaces the first elements.
   */
  void reduceScatter(Data in, Data out, Op op);

  /** Combines all ranks' {@code in}, and gives each rank in turn its count of the result. */
  void reduceScatterVarying(Data in, Data out, long[] counts, Op op);

  /** Gives each rank the elements of all ranks up to and including itself, combined. */
  void scan(Data in, Data out, Op op);

  /** The values of all ranks up to and including this one, combined. */
  int scan(int value, Op op);

  /** The values of all ranks up to and including this one, combined. */
  long scan(long value, Op op);

  /** The values of all ranks up to and including this one, combined. */
  double scan(double value, Op op);

  /**
   * Gives each rank the elements of all lower ranks, combined. Rank 0's {@code out} stays as it is.
   */
  void exclusiveScan(Data in, Data out, Op op);

  /**
   * The values of all lower ranks combined; on rank 0, a predefined operator's identity, else 0.
   */
  int exclusiveScan(int value, Op op);

  /**
   * The values of all lower ranks combined; on rank 0, a predefined operator's identity, else 0.
   */
  long exclusiveScan(long value, Op op);

  /**
   * The values of all lower ranks combined; on rank 0, a predefined operator's identity, else 0.
   */
  double exclusiveScan(double value, Op op);

  /** The same operations, started now and completed later. */
  CollectiveRequests<Request> nonblocking();

  /** The same operations, set up now and started any number of times. */
  CollectiveRequests<PersistentRequest> persistent();
}
