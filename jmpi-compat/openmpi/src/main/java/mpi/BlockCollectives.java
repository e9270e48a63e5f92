package mpi;

import jmpi.Data;
import jmpi.MpiException;

/** {@link Comm}'s collectives that move blocks of one size. */
abstract class BlockCollectives extends PointToPointCalls {
  BlockCollectives() {}

  /** Returns once every rank has called it. */
  public void barrier() throws MPIException {
    try {
      collectives().barrier();
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code barrier}. */
  public Request iBarrier() throws MPIException {
    return start(() -> later().barrier());
  }

  /** Copies the root's elements to every rank. */
  public void bcast(Object buf, int count, Datatype type, int root) throws MPIException {
    try {
      collectives()
          .broadcast(root == MPI.PROC_NULL ? Data.empty() : type.view(buf, count), peer(root));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code bcast}. */
  public Request iBcast(Object buf, int count, Datatype type, int root) throws MPIException {
    return start(
        () ->
            later()
                .broadcast(
                    root == MPI.PROC_NULL ? Data.empty() : type.view(buf, count), peer(root)));
  }

  /** Collects each rank's elements on the root. */
  public void gather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try {
      collectives()
          .gather(
              part(sendbuf, sendcount, sendtype, root),
              rootsBlocks(recvbuf, recvcount, recvtype, root),
              peer(root));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code gather}. */
  public Request iGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            later()
                .gather(
                    part(sendbuf, sendcount, sendtype, root),
                    rootsBlocks(recvbuf, recvcount, recvtype, root),
                    peer(root)));
  }

  /** Gathers in place: the root's buffer has room for all, and holds its own block. */
  public void gather(Object buf, int count, Datatype type, int root) throws MPIException {
    iGather(buf, count, type, root).waitFor();
  }

  /** Starts {@code gather}. */
  public Request iGather(Object buf, int count, Datatype type, int root) throws MPIException {
    return start(
        () -> {
          Data data = inPlace(buf, count, type, root);
          return later().gather(data, isRoot(root) ? data : Data.empty(), root);
        });
  }

  /** Deals the root's blocks out to the ranks. */
  public void scatter(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try {
      collectives()
          .scatter(
              rootsBlocks(sendbuf, sendcount, sendtype, root),
              part(recvbuf, recvcount, recvtype, root),
              peer(root));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code scatter}. */
  public Request iScatter(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            later()
                .scatter(
                    rootsBlocks(sendbuf, sendcount, sendtype, root),
                    part(recvbuf, recvcount, recvtype, root),
                    peer(root)));
  }

  /** Scatters in place: the root's own block stays where it is. */
  public void scatter(Object buf, int count, Datatype type, int root) throws MPIException {
    iScatter(buf, count, type, root).waitFor();
  }

  /** Starts {@code scatter}. */
  public Request iScatter(Object buf, int count, Datatype type, int root) throws MPIException {
    return start(
        () -> {
          Data data = inPlace(buf, count, type, root);
          return later().scatter(isRoot(root) ? data : Data.empty(), data, root);
        });
  }

  /** Collects each rank's elements on every rank. */
  public void allGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      collectives()
          .allGather(sendtype.view(sendbuf, sendcount), blocks(recvbuf, recvcount, recvtype));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code allGather}. */
  public Request iAllGather(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            later()
                .allGather(
                    sendtype.view(sendbuf, sendcount), blocks(recvbuf, recvcount, recvtype)));
  }

  /** Gathers in place on every rank. */
  public void allGather(Object buf, int count, Datatype type) throws MPIException {
    try {
      Data all = blocks(buf, count, type);
      collectives().allGather(all, all);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code allGather}. */
  public Request iAllGather(Object buf, int count, Datatype type) throws MPIException {
    return start(
        () -> {
          Data all = blocks(buf, count, type);
          return later().allGather(all, all);
        });
  }

  /** Sends each rank its own block, and receives one from each. */
  public void allToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      collectives()
          .allToAll(blocks(sendbuf, sendcount, sendtype), blocks(recvbuf, recvcount, recvtype));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code allToAll}. */
  public Request iAllToAll(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            later()
                .allToAll(
                    blocks(sendbuf, sendcount, sendtype), blocks(recvbuf, recvcount, recvtype)));
  }

  /** A block for each peer. */
  private Data blocks(Object buf, int count, Datatype type) {
    return type.blocks(buf, count, peerCount());
  }

  private Data rootsBlocks(Object buf, int count, Datatype type, int root) {
    return isRoot(root) ? blocks(buf, count, type) : Data.empty();
  }

  private Data inPlace(Object buf, int count, Datatype type, int root) {
    return isRoot(root) ? blocks(buf, count, type) : type.view(buf, count);
  }
}
