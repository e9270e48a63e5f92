package jmpi;

import jmpi.internal.collective.RequestForms;

/**
 * The collectives as requests, which all ranks must make in the same order and the same form. A
 * nonblocking request has started; a persistent one has not. Counts and offsets are read during the
 * call, and may change afterwards.
 *
 * @param <R> the kind of request
 */
public sealed interface CollectiveRequests<R extends Request> permits RequestForms {
  /** As {@link Collectives#barrier()}. */
  R barrier();

  /** As {@link Collectives#broadcast(Data, int)}. */
  R broadcast(Data data, int root);

  /** As {@link Collectives#reduce(Data, Data, Op, int)}. */
  R reduce(Data in, Data out, Op op, int root);

  /** As {@link Collectives#allReduce(Data, Data, Op)}. */
  R allReduce(Data in, Data out, Op op);

  /** As {@link Collectives#allReduce(Data, Op)}. */
  R allReduce(Data inPlace, Op op);

  /** As {@link Collectives#gather(Data, Data, int)}. */
  R gather(Data in, Data out, int root);

  /** As {@link Collectives#gatherVarying(Data, Data, long[], long[], int)}. */
  R gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root);

  /** As {@link Collectives#scatter(Data, Data, int)}. */
  R scatter(Data in, Data out, int root);

  /** As {@link Collectives#scatterVarying(Data, long[], long[], Data, int)}. */
  R scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root);

  /** As {@link Collectives#allGather(Data, Data)}. */
  R allGather(Data in, Data out);

  /** As {@link Collectives#allGatherVarying(Data, Data, long[], long[])}. */
  R allGatherVarying(Data in, Data out, long[] counts, long[] offsets);

  /** As {@link Collectives#allToAll(Data, Data)}. */
  R allToAll(Data in, Data out);

  /** As {@link Collectives#allToAll(Data[], Data[])}. */
  R allToAll(Data[] in, Data[] out);

  /** As {@link Collectives#allToAllVarying(Data, long[], long[], Data, long[], long[])}. */
  R allToAllVarying(
      Data in, long[] inCounts, long[] inOffsets, Data out, long[] outCounts, long[] outOffsets);

  /** As {@link Collectives#reduceScatter(Data, Data, Op)}. */
  R reduceScatter(Data in, Data out, Op op);

  /** As {@link Collectives#reduceScatterVarying(Data, Data, long[], Op)}. */
  R reduceScatterVarying(Data in, Data out, long[] counts, Op op);

  /** As {@link Collectives#scan(Data, Data, Op)}. */
  R scan(Data in, Data out, Op op);

  /** As {@link Collectives#exclusiveScan(Data, Data, Op)}. */
  R exclusiveScan(Data in, Data out, Op op);
}
