package mpi;

import static mpi.MPIException.run;

import jmpi.Communicator;

/** {@link Intracomm}'s collectives. One array may be both buffers of any of them. */
abstract class CollectiveCalls extends Comm {
  CollectiveCalls() {}

  /** Returns once every rank has called it. */
  public void Barrier() throws MPIException {
    run(() -> ranks().barrier());
  }

  /** Copies the root's elements to every rank. */
  public void Bcast(Object buf, int offset, int count, Datatype type, int root)
      throws MPIException {
    Slice in = new Slice(buf, offset, count, type);
    if (in.holdsObjects()) {
      run(() -> objects().broadcast(in, root));
    } else {
      run(() -> ranks().broadcast(in.data(), root));
    }
  }

  /** Collects each rank's elements on the root. */
  public void Gather(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, sendcount, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, recvcount, recvtype);
    Slice all = Rank() == root ? out.block(0, recvcount * Size()) : in.block(0, 0);
    if (in.holdsObjects()) {
      run(() -> objects().gather(in, Blocks.equal(out, Size()), root));
    } else {
      run(() -> ranks().gather(in.data(), all.data(), root));
    }
  }

  /** Gathers blocks of any size. */
  public void Gatherv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype,
      int root)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, sendcount, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, 0, recvtype);
    Blocks all =
        Rank() == root
            ? Blocks.varying(out, recvcounts, rdispls, Size())
            : Blocks.unused(in, Size());
    if (in.holdsObjects()) {
      run(() -> objects().gather(in, all, root));
    } else {
      run(() -> ranks().gatherVarying(in.data(), all.data(), all.counts(), all.offsets(), root));
    }
  }

  /** Deals the root's blocks out to the ranks. */
  public void Scatter(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Slice out = new Slice(recvbuf, recvoffset, recvcount, recvtype);
    Slice in =
        Rank() == root ? new Slice(sendbuf, sendoffset, sendcount, sendtype) : out.block(0, 0);
    Slice all = in.block(0, in.count() * Size());
    if (in.holdsObjects()) {
      run(() -> objects().scatter(Blocks.equal(in, Size()), out, root));
    } else {
      run(() -> ranks().scatter(all.data(), out.data(), root));
    }
  }

  /** Scatters blocks of any size. */
  public void Scatterv(
      Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Slice out = new Slice(recvbuf, recvoffset, recvcount, recvtype);
    Slice in = Rank() == root ? new Slice(sendbuf, sendoffset, 0, sendtype) : out;
    Blocks all =
        Rank() == root
            ? Blocks.varying(in, sendcounts, sdispls, Size())
            : Blocks.unused(in, Size());
    if (in.holdsObjects()) {
      run(() -> objects().scatter(all, out, root));
    } else {
      run(() -> ranks().scatterVarying(all.data(), all.counts(), all.offsets(), out.data(), root));
    }
  }

  /** Collects each rank's elements on every rank. */
  public void Allgather(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, sendcount, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, recvcount, recvtype);
    Slice all = out.block(0, recvcount * Size());
    if (in.holdsObjects()) {
      run(() -> objects().allGather(in, Blocks.equal(out, Size())));
    } else {
      run(() -> ranks().allGather(in.data(), all.data()));
    }
  }

  /** Gathers blocks of any size on every rank. */
  public void Allgatherv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, sendcount, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, 0, recvtype);
    Blocks all = Blocks.varying(out, recvcounts, rdispls, Size());
    if (in.holdsObjects()) {
      run(() -> objects().allGather(in, all));
    } else {
      run(() -> ranks().allGatherVarying(in.data(), all.data(), all.counts(), all.offsets()));
    }
  }

  /** Sends each rank its own block, and receives one from each. */
  public void Alltoall(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, sendcount, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, recvcount, recvtype);
    Slice sent = in.block(0, sendcount * Size());
    Slice all = out.block(0, recvcount * Size());
    if (in.holdsObjects()) {
      run(() -> objects().allToAll(Blocks.equal(in, Size()), Blocks.equal(out, Size())));
    } else {
      run(() -> ranks().allToAll(sent.data(), all.data()));
    }
  }

  /** Exchanges blocks of any size. */
  public void Alltoallv(
      Object sendbuf,
      int sendoffset,
      int[] sendcounts,
      int[] sdispls,
      Datatype sendtype,
      Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, 0, sendtype);
    Slice out = new Slice(recvbuf, recvoffset, 0, recvtype);
    Blocks sent = Blocks.varying(in, sendcounts, sdispls, Size());
    Blocks all = Blocks.varying(out, recvcounts, rdispls, Size());
    if (in.holdsObjects()) {
      run(() -> objects().allToAll(sent, all));
    } else {
      run(
          () ->
              ranks()
                  .allToAllVarying(
                      sent.data(),
                      sent.counts(),
                      sent.offsets(),
                      all.data(),
                      all.counts(),
                      all.offsets()));
    }
  }

  /** Combines all ranks' elements on the root. */
  public void Reduce(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op,
      int root)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, count, type);
    Slice out = new Slice(recvbuf, recvoffset, Rank() == root ? count : 0, type);
    if (in.holdsObjects()) {
      run(() -> objects().reduce(in, out, op, root));
    } else {
      run(() -> ranks().reduce(in.data(), out.data(), op.on(type), root));
    }
  }

  /** Combines all ranks' elements on every rank. */
  public void Allreduce(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, count, type);
    Slice out = new Slice(recvbuf, recvoffset, count, type);
    if (in.holdsObjects()) {
      run(() -> objects().reduceFirst(Size(), in, out, op));
    } else {
      run(() -> ranks().allReduce(in.data(), out.data(), op.on(type)));
    }
  }

  /** Reduces, and gives each rank its count of the result. */
  public void Reduce_scatter(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int[] counts,
      Datatype type,
      Op op)
      throws MPIException {
    Blocks all = Blocks.inARow(new Slice(sendbuf, sendoffset, 0, type), counts, Size());
    Slice in = all.whole();
    Slice out = new Slice(recvbuf, recvoffset, counts[Rank()], type);
    if (in.holdsObjects()) {
      run(() -> objects().reduceScatter(all, out, op));
    } else {
      run(() -> ranks().reduceScatterVarying(in.data(), out.data(), all.counts(), op.on(type)));
    }
  }

  /** Combines the elements of all ranks up to and including this one. */
  public void Scan(
      Object sendbuf,
      int sendoffset,
      Object recvbuf,
      int recvoffset,
      int count,
      Datatype type,
      Op op)
      throws MPIException {
    Slice in = new Slice(sendbuf, sendoffset, count, type);
    Slice out = new Slice(recvbuf, recvoffset, count, type);
    if (in.holdsObjects()) {
      run(() -> objects().reduceFirst(Rank() + 1, in, out, op));
    } else {
      run(() -> ranks().scan(in.data(), out.data(), op.on(type)));
    }
  }

  final Communicator ranks() {
    return (Communicator) transfers().peers();
  }

  private ObjectCollectives objects() {
    return new ObjectCollectives(ranks());
  }
}
