package jmpi.internal.collective;

import jmpi.CollectiveRequests;
import jmpi.Data;
import jmpi.NeighborRequests;
import jmpi.Op;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.datatype.View;

/** The collectives as requests, of a kind that the subclass makes. */
public abstract sealed class RequestForms<R extends Request> extends Caller
    implements CollectiveRequests<R>, NeighborRequests<R> {
  static final class Nonblocking extends RequestForms<Request> {
    Nonblocking(Dispatcher dispatcher) {
      super(dispatcher);
    }

    @Override
    Request dispatch(CollectiveArguments call) {
      return dispatcher.start(call);
    }
  }

  static final class Persistent extends RequestForms<PersistentRequest> {
    Persistent(Dispatcher dispatcher) {
      super(dispatcher);
    }

    @Override
    PersistentRequest dispatch(CollectiveArguments call) {
      return dispatcher.prepare(call);
    }
  }

  private RequestForms(Dispatcher dispatcher) {
    super(dispatcher);
  }

  abstract R dispatch(CollectiveArguments call);

  final R submit(CollectiveArguments call) {
    try {
      return dispatch(call);
    } finally {
      call.release();
    }
  }

  @Override
  public final R barrier() {
    return submit(claim(Collective.BARRIER, View.EMPTY, View.EMPTY, null, 0));
  }

  @Override
  public final R broadcast(Data data, int root) {
    return submit(claim(Collective.BROADCAST, View.EMPTY, data, null, root));
  }

  @Override
  public final R reduce(Data in, Data out, Op op, int root) {
    return submit(claim(Collective.REDUCE, in, out, op, root));
  }

  @Override
  public final R allReduce(Data in, Data out, Op op) {
    return submit(claim(Collective.ALL_REDUCE, in, out, op, 0));
  }

  @Override
  public final R allReduce(Data inPlace, Op op) {
    return submit(claim(Collective.ALL_REDUCE, inPlace, inPlace, op, 0));
  }

  @Override
  public final R gather(Data in, Data out, int root) {
    return submit(claim(Collective.GATHER, in, out, null, root));
  }

  @Override
  public final R gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root) {
    return submit(claim(Collective.GATHER_VARYING, in, out, null, root).outBlocks(counts, offsets));
  }

  @Override
  public final R scatter(Data in, Data out, int root) {
    return submit(claim(Collective.SCATTER, in, out, null, root));
  }

  @Override
  public final R scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root) {
    return submit(claim(Collective.SCATTER_VARYING, in, out, null, root).inBlocks(counts, offsets));
  }

  @Override
  public final R reduceScatter(Data in, Data out, Op op) {
    return submit(claim(Collective.REDUCE_SCATTER, in, out, op, 0));
  }

  @Override
  public final R reduceScatterVarying(Data in, Data out, long[] counts, Op op) {
    return submit(claim(Collective.REDUCE_SCATTER_VARYING, in, out, op, 0).inBlocks(counts, null));
  }

  @Override
  public final R scan(Data in, Data out, Op op) {
    return submit(claim(Collective.SCAN, in, out, op, 0));
  }

  @Override
  public final R exclusiveScan(Data in, Data out, Op op) {
    return submit(claim(Collective.EXCLUSIVE_SCAN, in, out, op, 0));
  }

  @Override
  public final R allGather(Data in, Data out) {
    return submit(claim(Collective.ALL_GATHER, in, out, null, 0));
  }

  @Override
  public final R allGatherVarying(Data in, Data out, long[] counts, long[] offsets) {
    return submit(
        claim(Collective.ALL_GATHER_VARYING, in, out, null, 0).outBlocks(counts, offsets));
  }

  @Override
  public final R allToAll(Data in, Data out) {
    return submit(claim(Collective.ALL_TO_ALL, in, out, null, 0));
  }

  @Override
  public final R allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets) {
    return submit(
        claim(Collective.ALL_TO_ALL_VARYING, in, out, null, 0)
            .inBlocks(inCounts, inOffsets)
            .outBlocks(outCounts, outOffsets));
  }

  @Override
  public final R allToAll(Data[] in, Data[] out) {
    return submit(claimAllToAll(in, out));
  }
}
