package mpi;

import jmpi.Topology;

/** {@link Comm}'s collectives among neighbours. */
abstract class NeighborCollectives extends Reductions {
  NeighborCollectives() {}

  Topology topology() throws MPIException {
    throw new MPIException(MPI.ERR_TOPOLOGY, "the communicator has no topology");
  }

  /** Sends the same elements to each neighbour, and receives a block from each. */
  public void neighborAllGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    iNeighborAllGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype).waitFor();
  }

  /** Starts {@code neighborAllGather}. */
  public Request iNeighborAllGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            topology()
                .nonblocking()
                .allGather(
                    sendtype.view(sendbuf, sendcount),
                    recvtype.blocks(recvbuf, recvcount, sources())));
  }

  /** The same with blocks of any size. */
  public void neighborAllGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    iNeighborAllGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype)
        .waitFor();
  }

  /** Starts {@code neighborAllGatherv}. */
  public Request iNeighborAllGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () -> {
          Blocks out = new Blocks(recvbuf, recvcounts, rdispls, recvtype, sources());
          return topology()
              .nonblocking()
              .allGatherVarying(
                  sendtype.view(sendbuf, sendcount), out.data, out.counts, out.offsets);
        });
  }

  /** Sends each neighbour its own block, and receives one from each. */
  public void neighborAllToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    iNeighborAllToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype).waitFor();
  }

  /** Starts {@code neighborAllToAll}. */
  public Request iNeighborAllToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            topology()
                .nonblocking()
                .allToAll(
                    sendtype.blocks(sendbuf, sendcount, destinations()),
                    recvtype.blocks(recvbuf, recvcount, sources())));
  }

  /** The same with blocks of any size. */
  public void neighborAllToAllv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    iNeighborAllToAllv(
            sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype)
        .waitFor();
  }

  /** Starts {@code neighborAllToAllv}. */
  public Request iNeighborAllToAllv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () -> {
          Blocks in = new Blocks(sendbuf, sendcounts, sdispls, sendtype, destinations());
          Blocks out = new Blocks(recvbuf, recvcounts, rdispls, recvtype, sources());
          return topology()
              .nonblocking()
              .allToAllVarying(in.data, in.counts, in.offsets, out.data, out.counts, out.offsets);
        });
  }

  private int sources() throws MPIException {
    return topology().sources().length;
  }

  private int destinations() throws MPIException {
    return topology().destinations().length;
  }
}
