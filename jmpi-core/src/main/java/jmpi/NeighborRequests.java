package jmpi;

import jmpi.internal.collective.RequestForms;

/**
 * A topology's collectives as requests, under the rules of {@link CollectiveRequests}.
 *
 * @param <R> the kind of request
 */
public sealed interface NeighborRequests<R extends Request> permits RequestForms {
  /** As {@link Topology#allGather}. */
  R allGather(Data in, Data out);

  /** As {@link Topology#allGatherVarying}. */
  R allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

  /** As {@link Topology#allToAll(Data, Data)}. */
  R allToAll(Data in, Data out);

  /** As {@link Topology#allToAll(Data[], Data[])}. */
  R allToAll(Data[] in, Data[] out);

  /** As {@link Topology#allToAllVarying}. */
  R allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);
}
