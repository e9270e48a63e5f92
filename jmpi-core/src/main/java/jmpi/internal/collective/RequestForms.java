package jmpi.internal.collective;

import jmpi.CollectiveRequests;
import jmpi.Data;
import jmpi.NeighborRequests;
import jmpi.Op;
import jmpi.Request;
import org.jspecify.annotations.Nullable;

/** The collectives as requests, of a kind that the subclass makes. */
abstract class RequestForms<R extends Request>
    implements CollectiveRequests<R>, NeighborRequests<R> {
  abstract R submit(
      Collective kind,
      Data in,
      long @Nullable [] inCounts,
      long @Nullable [] inOffsets,
      Data out,
      long @Nullable [] outCounts,
      long @Nullable [] outOffsets,
      @Nullable Op op,
      int root);

  private R submit(Collective kind, Data in, Data out, @Nullable Op op, int root) {
    return submit(kind, in, null, null, out, null, null, op, root);
  }

  @Override
  public final R barrier() {
    return submit(Collective.BARRIER, Data.empty(), Data.empty(), null, 0);
  }

  @Override
  public final R broadcast(Data data, int root) {
    return submit(Collective.BROADCAST, Data.empty(), data, null, root);
  }

  @Override
  public final R reduce(Data in, Data out, Op op, int root) {
    return submit(Collective.REDUCE, in, out, op, root);
  }

  @Override
  public final R allReduce(Data in, Data out, Op op) {
    return submit(Collective.ALL_REDUCE, in, out, op, 0);
  }

  @Override
  public final R allReduce(Data inPlace, Op op) {
    return submit(Collective.ALL_REDUCE, inPlace, inPlace, op, 0);
  }

  @Override
  public final R gather(Data in, Data out, int root) {
    return submit(Collective.GATHER, in, out, null, root);
  }

  @Override
  public final R gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root) {
    return submit(Collective.GATHER_VARYING, in, null, null, out, counts, offsets, null, root);
  }

  @Override
  public final R scatter(Data in, Data out, int root) {
    return submit(Collective.SCATTER, in, out, null, root);
  }

  @Override
  public final R scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root) {
    return submit(Collective.SCATTER_VARYING, in, counts, offsets, out, null, null, null, root);
  }

  @Override
  public final R allGather(Data in, Data out) {
    return submit(Collective.ALL_GATHER, in, out, null, 0);
  }

  @Override
  public final R allGatherVarying(Data in, Data out, long[] counts, long[] offsets) {
    return submit(Collective.ALL_GATHER_VARYING, in, null, null, out, counts, offsets, null, 0);
  }

  @Override
  public final R allToAll(Data in, Data out) {
    return submit(Collective.ALL_TO_ALL, in, out, null, 0);
  }

  @Override
  public final R allToAll(Data[] in, Data[] out) {
    JoinedBlocks to = JoinedBlocks.of(out);
    JoinedBlocks from = to.asInput(in);
    return allToAllVarying(from.data, from.counts, from.offsets, to.data, to.counts, to.offsets);
  }

  @Override
  public final R allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets) {
    return submit(
        Collective.ALL_TO_ALL_VARYING,
        in,
        inCounts,
        inOffsets,
        out,
        outCounts,
        outOffsets,
        null,
        0);
  }

  @Override
  public final R reduceScatter(Data in, Data out, Op op) {
    return submit(Collective.REDUCE_SCATTER, in, out, op, 0);
  }

  @Override
  public final R reduceScatterVarying(Data in, Data out, long[] counts, Op op) {
    return submit(Collective.REDUCE_SCATTER_VARYING, in, counts, null, out, null, null, op, 0);
  }

  @Override
  public final R scan(Data in, Data out, Op op) {
    return submit(Collective.SCAN, in, out, op, 0);
  }

  @Override
  public final R exclusiveScan(Data in, Data out, Op op) {
    return submit(Collective.EXCLUSIVE_SCAN, in, out, op, 0);
  }
}
