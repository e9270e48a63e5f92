package jmpi;

import jmpi.internal.collective.CollectiveCalls;

/**
 * Operations that all ranks of a communicator call, in the same order and with matching sizes.
 *
 * <p>Counts and displacements ({@code offsets}) are in elements, one of each for every rank. Pass
 * {@link Data#empty} for a buffer that a rank has no use for. For {@code MPI_IN_PLACE}, pass the
 * same {@link Data} as {@code in} and {@code out}; where one of the two holds a block for each
 * rank, pass that whole buffer, and the rank's own block is used.
 *
 * <p>A reduction gives the same bits on every rank, and on every run with the same ranks and hosts.
 */
public sealed interface Collectives extends ValueCollectives, ArrayCollectives
    permits Comm, CollectiveCalls {
  /** {@code MPI_Barrier}: returns once every rank has called it. */
  void barrier();

  /** {@code MPI_Bcast}: copies the root's data to every rank's. */
  void broadcast(Data data, int root);

  /**
   * {@code MPI_Reduce}: combines all ranks' {@code in}, element by element, into the root's {@code
   * out}.
   */
  void reduce(Data in, Data out, Op op, int root);

  /**
   * {@code MPI_Allreduce}: combines all ranks' {@code in}, element by element, into every rank's
   * {@code out}.
   */
  void allReduce(Data in, Data out, Op op);

  /** {@code MPI_Allreduce}: replaces each rank's elements with those of all ranks combined. */
  void allReduce(Data inPlace, Op op);

  /** {@code MPI_Gather}: puts each rank's {@code in} in its block of the root's {@code out}. */
  void gather(Data in, Data out, int root);

  /**
   * {@code MPI_Gatherv}: gathers blocks of any size. Only the root's counts and offsets are read.
   */
  void gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root);

  /**
   * {@code MPI_Scatter}: puts each rank's block of the root's {@code in} in that rank's {@code
   * out}.
   */
  void scatter(Data in, Data out, int root);

  /**
   * {@code MPI_Scatterv}: scatters blocks of any size. Only the root's counts and offsets are read.
   */
  void scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root);

  /**
   * {@code MPI_Allgather}: puts each rank's {@code in} in its block of every rank's {@code out}.
   */
  void allGather(Data in, Data out);

  /** {@code MPI_Allgatherv}: gathers blocks of any size on every rank. */
  void allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

  /**
   * {@code MPI_Alltoall}: puts block j of rank i's {@code in} in block i of rank j's {@code out}.
   * Each rank's {@code in} is cut into equal blocks.
   */
  void allToAll(Data in, Data out);

  /** {@code MPI_Alltoallw}: sends {@code in[j]} to rank j and receives {@code out[j]} from it. */
  void allToAll(Data[] in, Data[] out);

  /**
   * {@code MPI_Alltoallv}: exchanges blocks of any size. In place, the counts and offsets of {@code
   * out} hold for both, and those of {@code in} must be the same or name nothing.
   */
  void allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);

  /**
   * {@code MPI_Reduce_scatter_block}: combines all ranks' {@code in}, and gives each rank its equal
   * block of the result. In place, that block replaces the first elements.
   */
  void reduceScatter(Data in, Data out, Op op);

  /**
   * {@code MPI_Reduce_scatter}: combines all ranks' {@code in}, and gives each rank in turn its
   * count of the result.
   */
  void reduceScatterVarying(Data in, Data out, long[] counts, Op op);

  /**
   * {@code MPI_Scan}: gives each rank the elements of all ranks up to and including itself,
   * combined.
   */
  void scan(Data in, Data out, Op op);

  /**
   * {@code MPI_Exscan}: gives each rank the elements of all lower ranks, combined. Rank 0's {@code
   * out} stays as it is.
   */
  void exclusiveScan(Data in, Data out, Op op);

  /** The nonblocking collectives, such as {@code MPI_Ibarrier}. */
  CollectiveRequests<Request> nonblocking();

  /** The persistent collectives, such as {@code MPI_Barrier_init}. */
  CollectiveRequests<PersistentRequest> persistent();
}
