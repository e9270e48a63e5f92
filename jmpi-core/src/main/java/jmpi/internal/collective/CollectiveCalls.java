package jmpi.internal.collective;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import jmpi.CollectiveRequests;
import jmpi.Collectives;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.Op;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.internal.messaging.Messenger;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall;
import jmpi.internal.reduction.Predefined;

/**
 * The collective calls of a communicator, each of which only names its arguments for the
 * dispatcher.
 */
public class CollectiveCalls extends Messenger implements Collectives {
  private final Dispatcher dispatcher;
  private final Cells cells = new Cells();

  /** The collectives of one group. */
  protected CollectiveCalls(Scope scope) {
    this(scope, new GroupPlanning(scope));
  }

  /** The collectives between this rank's group, of these peers, and the scope's. */
  protected CollectiveCalls(Scope scope, int[] localPeers) {
    this(scope, new TwoGroupPlanning(scope, localPeers));
  }

  private CollectiveCalls(Scope scope, Planning planning) {
    super(scope);
    dispatcher = Dispatcher.of(scope, planning, new Tags());
  }

  final Dispatcher dispatcherFor(Planning planning) {
    return dispatcher.with(planning);
  }

  @Override
  public final void barrier() {
    dispatcher.run(Collective.BARRIER, Data.empty(), Data.empty(), null, 0);
  }

  @Override
  public final void broadcast(Data data, int root) {
    dispatcher.run(Collective.BROADCAST, Data.empty(), data, null, root);
  }

  @Override
  public final int broadcast(int value, int root) {
    broadcast(cells.of(value).in(), root);
    return cells.ints[Cells.IN];
  }

  @Override
  public final long broadcast(long value, int root) {
    broadcast(cells.of(value).in(), root);
    return cells.longs[Cells.IN];
  }

  @Override
  public final double broadcast(double value, int root) {
    broadcast(cells.of(value).in(), root);
    return cells.doubles[Cells.IN];
  }

  @Override
  public final void reduce(Data in, Data out, Op op, int root) {
    dispatcher.run(Collective.REDUCE, in, out, op, root);
  }

  @Override
  public final void allReduce(Data in, Data out, Op op) {
    dispatcher.run(Collective.ALL_REDUCE, in, out, op, 0);
  }

  @Override
  public final void allReduce(Data inPlace, Op op) {
    dispatcher.run(Collective.ALL_REDUCE, inPlace, inPlace, op, 0);
  }

  @Override
  public final int allReduce(int value, Op op) {
    Cells.Pair pair = cells.of(value);
    allReduce(pair.in(), pair.out(), op);
    return cells.ints[Cells.OUT];
  }

  @Override
  public final long allReduce(long value, Op op) {
    Cells.Pair pair = cells.of(value);
    allReduce(pair.in(), pair.out(), op);
    return cells.longs[Cells.OUT];
  }

  @Override
  public final double allReduce(double value, Op op) {
    Cells.Pair pair = cells.of(value);
    allReduce(pair.in(), pair.out(), op);
    return cells.doubles[Cells.OUT];
  }

  @Override
  public final boolean allReduce(boolean value, Op op) {
    Cells.Pair pair = cells.of(value);
    allReduce(pair.in(), pair.out(), op);
    return cells.booleans[Cells.OUT] != 0;
  }

  @Override
  public final void gather(Data in, Data out, int root) {
    dispatcher.run(Collective.GATHER, in, out, null, root);
  }

  @Override
  public final void gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root) {
    dispatcher.run(Collective.GATHER_VARYING, in, null, null, out, counts, offsets, null, root);
  }

  @Override
  public final byte[] gatherVarying(byte[] mine, int root) {
    return gatherArrays(Data.of(mine), root, byte[]::new, Data::of);
  }

  @Override
  public final int[] gatherVarying(int[] mine, int root) {
    return gatherArrays(Data.of(mine), root, int[]::new, Data::of);
  }

  @Override
  public final long[] gatherVarying(long[] mine, int root) {
    return gatherArrays(Data.of(mine), root, long[]::new, Data::of);
  }

  @Override
  public final double[] gatherVarying(double[] mine, int root) {
    return gatherArrays(Data.of(mine), root, double[]::new, Data::of);
  }

  @Override
  public final void scatter(Data in, Data out, int root) {
    dispatcher.run(Collective.SCATTER, in, out, null, root);
  }

  @Override
  public final void scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root) {
    dispatcher.run(Collective.SCATTER_VARYING, in, counts, offsets, out, null, null, null, root);
  }

  @Override
  public final void allGather(Data in, Data out) {
    dispatcher.run(Collective.ALL_GATHER, in, out, null, 0);
  }

  @Override
  public final int[] allGather(int value) {
    int[] all = new int[scope().size()];
    allGather(cells.of(value).in(), Data.of(all));
    return all;
  }

  @Override
  public final long[] allGather(long value) {
    long[] all = new long[scope().size()];
    allGather(cells.of(value).in(), Data.of(all));
    return all;
  }

  @Override
  public final double[] allGather(double value) {
    double[] all = new double[scope().size()];
    allGather(cells.of(value).in(), Data.of(all));
    return all;
  }

  @Override
  public final void allGatherVarying(Data in, Data out, long[] counts, long[] offsets) {
    dispatcher.run(Collective.ALL_GATHER_VARYING, in, null, null, out, counts, offsets, null, 0);
  }

  @Override
  public final byte[] allGatherVarying(byte[] mine) {
    return allGatherArrays(Data.of(mine), byte[]::new, Data::of);
  }

  @Override
  public final int[] allGatherVarying(int[] mine) {
    return allGatherArrays(Data.of(mine), int[]::new, Data::of);
  }

  @Override
  public final long[] allGatherVarying(long[] mine) {
    return allGatherArrays(Data.of(mine), long[]::new, Data::of);
  }

  @Override
  public final double[] allGatherVarying(double[] mine) {
    return allGatherArrays(Data.of(mine), double[]::new, Data::of);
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
  public final void reduceScatter(Data in, Data out, Op op) {
    dispatcher.run(Collective.REDUCE_SCATTER, in, out, op, 0);
  }

  @Override
  public final void reduceScatterVarying(Data in, Data out, long[] counts, Op op) {
    dispatcher.run(Collective.REDUCE_SCATTER_VARYING, in, counts, null, out, null, null, op, 0);
  }

  @Override
  public final void scan(Data in, Data out, Op op) {
    dispatcher.run(Collective.SCAN, in, out, op, 0);
  }

  @Override
  public final int scan(int value, Op op) {
    Cells.Pair pair = cells.of(value);
    scan(pair.in(), pair.out(), op);
    return cells.ints[Cells.OUT];
  }

  @Override
  public final long scan(long value, Op op) {
    Cells.Pair pair = cells.of(value);
    scan(pair.in(), pair.out(), op);
    return cells.longs[Cells.OUT];
  }

  @Override
  public final double scan(double value, Op op) {
    Cells.Pair pair = cells.of(value);
    scan(pair.in(), pair.out(), op);
    return cells.doubles[Cells.OUT];
  }

  @Override
  public final void exclusiveScan(Data in, Data out, Op op) {
    dispatcher.run(Collective.EXCLUSIVE_SCAN, in, out, op, 0);
  }

  @Override
  public final int exclusiveScan(int value, Op op) {
    Cells.Pair pair = cells.of(value);
    cells.ints[Cells.OUT] =
        op instanceof Predefined known
            ? (int) known.identity(Integer.MIN_VALUE, Integer.MAX_VALUE)
            : 0;
    exclusiveScan(pair.in(), pair.out(), op);
    return cells.ints[Cells.OUT];
  }

  @Override
  public final long exclusiveScan(long value, Op op) {
    Cells.Pair pair = cells.of(value);
    cells.longs[Cells.OUT] =
        op instanceof Predefined known ? known.identity(Long.MIN_VALUE, Long.MAX_VALUE) : 0;
    exclusiveScan(pair.in(), pair.out(), op);
    return cells.longs[Cells.OUT];
  }

  @Override
  public final double exclusiveScan(double value, Op op) {
    Cells.Pair pair = cells.of(value);
    cells.doubles[Cells.OUT] = op instanceof Predefined known ? known.identity() : 0;
    exclusiveScan(pair.in(), pair.out(), op);
    return cells.doubles[Cells.OUT];
  }

  @Override
  public final CollectiveRequests<Request> nonblocking() {
    return dispatcher.nonblocking;
  }

  @Override
  public final CollectiveRequests<PersistentRequest> persistent() {
    return dispatcher.persistent;
  }

  private <A> A allGatherArrays(Data mine, IntFunction<A> newArray, Function<A, Data> view) {
    if (scope().observes()) {
      UserCall call = scope().call(UserCall.Kind.JOINT, UserCall.Form.BLOCKING, "allGatherVarying");
      call.sent = mine;
      try (var _ = call.begin()) {
        return call.returns(allGatherArrays(mine, newArray, view));
      }
    }
    long[] counts = allGather(mine.count());
    A all = newArray.apply(arrayLength(counts));
    allGatherVarying(mine, view.apply(all), counts, JoinedBlocks.offsetsOf(counts));
    return all;
  }

  private <A> A gatherArrays(Data mine, int root, IntFunction<A> newArray, Function<A, Data> view) {
    if (scope().observes()) {
      UserCall call = scope().call(UserCall.Kind.JOINT, UserCall.Form.BLOCKING, "gatherVarying");
      call.sent = mine;
      call.destination = root;
      try (var _ = call.begin()) {
        return call.returns(gatherArrays(mine, root, newArray, view));
      }
    }
    long[] counts = new long[scope().size()];
    gather(cells.of(mine.count()).in(), Data.of(counts), root);
    A all = newArray.apply(arrayLength(counts));
    gatherVarying(mine, view.apply(all), counts, JoinedBlocks.offsetsOf(counts), root);
    return all;
  }

  private int arrayLength(long[] counts) {
    long total = Arrays.stream(counts).sum();
    if (total > Integer.MAX_VALUE - 8) {
      throw scope().error(Kind.BUFFER, "cannot gather " + total + " elements in one array");
    }
    return (int) total;
  }
}
