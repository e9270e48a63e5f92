package mpi;

/** {@link Comm}'s collectives that move blocks of different sizes. */
abstract class VaryingCollectives extends BlockCollectives {
  VaryingCollectives() {}

  /** Gathers blocks of any size. */
  public void gatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    iGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype, root).waitFor();
  }

  /** Starts {@code gatherv}. */
  public Request iGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () -> {
          Blocks out = rootsVarying(recvbuf, recvcounts, rdispls, recvtype, root);
          return later()
              .gatherVarying(
                  part(sendbuf, sendcount, sendtype, root),
                  out.data,
                  out.counts,
                  out.offsets,
                  peer(root));
        });
  }

  /** The root's side of gathering in place. */
  public void gatherv(Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    iGatherv(recvbuf, recvcounts, rdispls, recvtype, root).waitFor();
  }

  /** Starts {@code gatherv}. */
  public Request iGatherv(
      Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype, int root)
      throws MPIException {
    return start(
        () -> {
          Blocks all = varying(recvbuf, recvcounts, rdispls, recvtype);
          return later().gatherVarying(all.data, all.data, all.counts, all.offsets, root);
        });
  }

  /** The other ranks' side of gathering in place. */
  public void gatherv(Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    iGatherv(sendbuf, sendcount, sendtype, root).waitFor();
  }

  /** Starts {@code gatherv}. */
  public Request iGatherv(Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    return start(
        () -> {
          Blocks none = new Blocks(peerCount());
          return later()
              .gatherVarying(
                  sendtype.view(sendbuf, sendcount), none.data, none.counts, none.offsets, root);
        });
  }

  /** Scatters blocks of any size. */
  public void scatterv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    iScatterv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcount, recvtype, root).waitFor();
  }

  /** Starts {@code scatterv}. */
  public Request iScatterv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () -> {
          Blocks in = rootsVarying(sendbuf, sendcounts, sdispls, sendtype, root);
          return later()
              .scatterVarying(
                  in.data,
                  in.counts,
                  in.offsets,
                  part(recvbuf, recvcount, recvtype, root),
                  peer(root));
        });
  }

  /** The root's side of scattering in place. */
  public void scatterv(Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    iScatterv(sendbuf, sendcounts, sdispls, sendtype, root).waitFor();
  }

  /** Starts {@code scatterv}. */
  public Request iScatterv(
      Object sendbuf, int[] sendcounts, int[] sdispls, Datatype sendtype, int root)
      throws MPIException {
    return start(
        () -> {
          Blocks all = varying(sendbuf, sendcounts, sdispls, sendtype);
          return later().scatterVarying(all.data, all.counts, all.offsets, all.data, root);
        });
  }

  /** The other ranks' side of scattering in place. */
  public void scatterv(Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    iScatterv(recvbuf, recvcount, recvtype, root).waitFor();
  }

  /** Starts {@code scatterv}. */
  public Request iScatterv(Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    return start(
        () -> {
          Blocks none = new Blocks(peerCount());
          return later()
              .scatterVarying(
                  none.data, none.counts, none.offsets, recvtype.view(recvbuf, recvcount), root);
        });
  }

  /** Gathers blocks of any size on every rank. */
  public void allGatherv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    iAllGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcounts, rdispls, recvtype).waitFor();
  }

  /** Starts {@code allGatherv}. */
  public Request iAllGatherv(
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
          Blocks out = varying(recvbuf, recvcounts, rdispls, recvtype);
          return later()
              .allGatherVarying(
                  sendtype.view(sendbuf, sendcount), out.data, out.counts, out.offsets);
        });
  }

  /** Gathers blocks of any size in place on every rank. */
  public void allGatherv(Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    iAllGatherv(recvbuf, recvcounts, rdispls, recvtype).waitFor();
  }

  /** Starts {@code allGatherv}. */
  public Request iAllGatherv(Object recvbuf, int[] recvcounts, int[] rdispls, Datatype recvtype)
      throws MPIException {
    return start(
        () -> {
          Blocks all = varying(recvbuf, recvcounts, rdispls, recvtype);
          return later().allGatherVarying(all.data, all.data, all.counts, all.offsets);
        });
  }

  /** Exchanges blocks of any size. */
  public void allToAllv(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    iAllToAllv(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype)
        .waitFor();
  }

  /** Starts {@code allToAllv}. */
  public Request iAllToAllv(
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
          Blocks in = varying(sendbuf, sendcounts, sdispls, sendtype);
          Blocks out = varying(recvbuf, recvcounts, rdispls, recvtype);
          return later()
              .allToAllVarying(in.data, in.counts, in.offsets, out.data, out.counts, out.offsets);
        });
  }

  /** Exchanges blocks of any type, at displacements in bytes. */
  public void allToAllw(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    iAllToAllw(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes)
        .waitFor();
  }

  /** Starts {@code allToAllw}. */
  public Request iAllToAllw(
      Object sendbuf,
      int[] sendcounts,
      int[] sdispls,
      Datatype[] sendtypes,
      Object recvbuf,
      int[] recvcounts,
      int[] rdispls,
      Datatype[] recvtypes)
      throws MPIException {
    return start(
        () ->
            later()
                .allToAll(
                    Blocks.ofTypes(sendbuf, sendcounts, sdispls, sendtypes, peerCount()),
                    Blocks.ofTypes(recvbuf, recvcounts, rdispls, recvtypes, peerCount())));
  }

  private Blocks varying(Object buf, int[] counts, int[] displs, Datatype type)
      throws MPIException {
    return new Blocks(buf, counts, displs, type, peerCount());
  }

  private Blocks rootsVarying(Object buf, int[] counts, int[] displs, Datatype type, int root)
      throws MPIException {
    return isRoot(root) ? varying(buf, counts, displs, type) : new Blocks(peerCount());
  }
}
