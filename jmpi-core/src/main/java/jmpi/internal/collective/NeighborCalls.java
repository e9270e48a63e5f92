package jmpi.internal.collective;

import jmpi.Communicator;
import jmpi.Data;
import jmpi.NeighborRequests;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.Topology;

/** The collective calls of a topology, which take their turn among those of its communicator. */
public class NeighborCalls implements Topology {
  private final Communicator communicator;
  private final int[] sources;
  private final int[] destinations;
  private final Dispatcher dispatcher;

  /** On a {@code grid}, neighbours come in pairs: the one below, then the one above. */
  protected NeighborCalls(
      Communicator communicator, int[] sources, int[] destinations, boolean grid) {
    this.communicator = communicator;
    this.sources = sources;
    this.destinations = destinations;
    CollectiveCalls calls = (CollectiveCalls) communicator;
    dispatcher =
        calls.dispatcherFor(new NeighborPlanning(calls.scope(), sources, destinations, grid));
  }

  @Override
  public final Communicator communicator() {
    return communicator;
  }

  @Override
  public final int[] sources() {
    return sources.clone();
  }

  @Override
  public final int[] destinations() {
    return destinations.clone();
  }

  @Override
  public final void allGather(Data in, Data out) {
    dispatcher.run(Collective.ALL_GATHER, in, out, null, 0);
  }

  @Override
  public final void allGatherVarying(Data in, Data out, long[] counts, long[] offsets) {
    dispatcher.run(Collective.ALL_GATHER_VARYING, in, null, null, out, counts, offsets, null, 0);
  }

  @Override
  public final void allToAll(Data in, Data out) {
    dispatcher.run(Collective.ALL_TO_ALL, in, out, null, 0);
  }

  @Override
  public final void allToAll(Data[] in, Data[] out) {
    dispatcher.runAllToAll(in, out);
  }

  @Override
  public final void allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets) {
    dispatcher.run(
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
  public final NeighborRequests<Request> nonblocking() {
    return dispatcher.nonblocking;
  }

  @Override
  public final NeighborRequests<PersistentRequest> persistent() {
    return dispatcher.persistent;
  }
}
