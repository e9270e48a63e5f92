package jmpi;

import jmpi.internal.collective.NeighborCalls;

/**
 * Says who this rank's neighbours are in a communicator, and runs collectives among them. A
 * topology is immutable and holds no resource; ranks keep their numbers.
 *
 * <p>Each call is a collective of the communicator, which all its ranks make in the same order. The
 * input has a block for each destination and the output one for each source. The block of a
 * neighbour that is {@link PointToPoint#NO_RANK} is left alone.
 */
public sealed interface Topology
    permits CartesianTopology, GraphTopology, DistributedGraphTopology, NeighborCalls {
  /** The communicator whose ranks these are. */
  Communicator communicator();

  /** The ranks that this rank receives from. */
  int[] sources();

  /** The ranks that this rank sends to. */
  int[] destinations();

  /**
   * {@code MPI_Neighbor_allgather}: sends {@code in} to every destination, and receives an equal
   * block from each source.
   */
  void allGather(Data in, Data out);

  /**
   * {@code MPI_Neighbor_allgatherv}: sends {@code in} to every destination, and receives blocks of
   * any size.
   */
  void allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

  /**
   * {@code MPI_Neighbor_alltoall}: sends each destination its equal block, and receives one from
   * each source.
   */
  void allToAll(Data in, Data out);

  /**
   * {@code MPI_Neighbor_alltoallw}: sends each destination its own view, and receives into one for
   * each source.
   */
  void allToAll(Data[] in, Data[] out);

  /** {@code MPI_Neighbor_alltoallv}: exchanges blocks of any size. */
  void allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);

  /** The nonblocking neighbourhood collectives. */
  NeighborRequests<Request> nonblocking();

  /** The persistent neighbourhood collectives. */
  NeighborRequests<PersistentRequest> persistent();
}
