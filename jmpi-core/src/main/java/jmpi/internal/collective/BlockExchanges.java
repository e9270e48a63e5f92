package jmpi.internal.collective;

import jmpi.Data;
import jmpi.PersistentRequest;
import jmpi.Request;

/** The blocking collectives that a communicator and a topology both have. */
abstract class BlockExchanges extends Caller {
  final RequestForms<Request> nonblocking;
  final RequestForms<PersistentRequest> persistent;

  BlockExchanges(Dispatcher dispatcher) {
    super(dispatcher);
    nonblocking = new RequestForms.Nonblocking(dispatcher);
    persistent = new RequestForms.Persistent(dispatcher);
  }

  public final void allGather(Data in, Data out) {
    run(claim(Collective.ALL_GATHER, in, out, null, 0));
  }

  public final void allGatherVarying(Data in, Data out, long[] counts, long[] offsets) {
    run(claim(Collective.ALL_GATHER_VARYING, in, out, null, 0).outBlocks(counts, offsets));
  }

  public final void allToAll(Data in, Data out) {
    run(claim(Collective.ALL_TO_ALL, in, out, null, 0));
  }

  public final void allToAll(Data[] in, Data[] out) {
    run(claimAllToAll(in, out));
  }

  public final void allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets) {
    run(
        claim(Collective.ALL_TO_ALL_VARYING, in, out, null, 0)
            .inBlocks(inCounts, inOffsets)
            .outBlocks(outCounts, outOffsets));
  }
}
