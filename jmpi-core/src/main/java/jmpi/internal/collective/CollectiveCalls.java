package jmpi.internal.collective;

import java.util.function.Function;
import jmpi.CollectiveRequests;
import jmpi.Collectives;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.Op;
import jmpi.PersistentRequest;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.View;
import jmpi.internal.messaging.Scope;
import jmpi.internal.reduction.Predefined;
import org.jspecify.annotations.Nullable;

/** The collective calls of a communicator, each of which names its arguments for the dispatcher. */
public abstract non-sealed class CollectiveCalls extends BlockExchanges implements Collectives {
  public final Scope scope;

  private final Cell ints = new Cell(Primitive.INT, new int[1], new int[1]);
  private final Cell longs = new Cell(Primitive.LONG, new long[1], new long[1]);
  private final Cell doubles = new Cell(Primitive.DOUBLE, new double[1], new double[1]);
  private final Cell booleans = new Cell(Primitive.BOOLEAN, new byte[1], new byte[1]);

  /** Memory for the calls on one value of a type, which belongs to whoever has the arguments. */
  private static final class Cell {
    final View in;
    final View out;
    final int bytes;

    Cell(Primitive type, Object inArray, Object outArray) {
      in = View.ofArray(inArray, 1, type, 0, 1);
      out = View.ofArray(outArray, 1, type, 0, 1);
      bytes = (int) type.size();
    }
  }

  protected CollectiveCalls(Scope scope, Dispatcher dispatcher) {
    super(dispatcher);
    this.scope = scope;
  }

  /** The scope of any communicator. */
  public static Scope scopeOf(Collectives communicator) {
    return ((CollectiveCalls) communicator).scope;
  }

  /** As {@link #asOneCall(String, Data, int, Function)}, for a call with no data and no root. */
  public static <T> T asOneCall(Communicator ranks, String name, Function<Communicator, T> steps) {
    return ((CollectiveCalls) ranks)
        .asOneCall(
            name, View.EMPTY, PointToPoint.NO_RANK, plain -> steps.apply((Communicator) plain));
  }

  /**
   * Makes a collective call that takes several steps. A decorator shows it as one call of this
   * name, gives the steps the plain communicator, and decorates the handle that they return.
   */
  public <T> T asOneCall(String name, Data sent, int root, Function<CollectiveCalls, T> steps) {
    return steps.apply(this);
  }

  /** All ranks that take part in its collectives. Only for the steps of {@link #asOneCall}. */
  protected Communicator bothGroups() {
    return (Communicator) this;
  }

  /** For a decorator. */
  public final Dispatcher dispatcher() {
    return dispatcher;
  }

  /** A broadcast from rank 0 or an all-gather, by which ranks agree on a new communicator. */
  public final Request startAgreeing(Collective kind, Data in, Data out) {
    CollectiveArguments call = claim(kind, in, out, null, 0);
    call.makesCommunicator = true;
    return nonblocking.submit(call);
  }

  @Override
  public final void barrier() {
    run(claim(Collective.BARRIER, View.EMPTY, View.EMPTY, null, 0));
  }

  @Override
  public final void broadcast(Data data, int root) {
    run(claim(Collective.BROADCAST, View.EMPTY, data, null, root));
  }

  @Override
  public final void reduce(Data in, Data out, Op op, int root) {
    run(claim(Collective.REDUCE, in, out, op, root));
  }

  @Override
  public final void allReduce(Data in, Data out, Op op) {
    run(claim(Collective.ALL_REDUCE, in, out, op, 0));
  }

  @Override
  public final void allReduce(Data inPlace, Op op) {
    run(claim(Collective.ALL_REDUCE, inPlace, inPlace, op, 0));
  }

  @Override
  public final void gather(Data in, Data out, int root) {
    run(claim(Collective.GATHER, in, out, null, root));
  }

  @Override
  public final void gatherVarying(Data in, Data out, long[] counts, long[] offsets, int root) {
    run(claim(Collective.GATHER_VARYING, in, out, null, root).outBlocks(counts, offsets));
  }

  @Override
  public final void scatter(Data in, Data out, int root) {
    run(claim(Collective.SCATTER, in, out, null, root));
  }

  @Override
  public final void scatterVarying(Data in, long[] counts, long[] offsets, Data out, int root) {
    run(claim(Collective.SCATTER_VARYING, in, out, null, root).inBlocks(counts, offsets));
  }

  @Override
  public final void reduceScatter(Data in, Data out, Op op) {
    run(claim(Collective.REDUCE_SCATTER, in, out, op, 0));
  }

  @Override
  public final void reduceScatterVarying(Data in, Data out, long[] counts, Op op) {
    run(claim(Collective.REDUCE_SCATTER_VARYING, in, out, op, 0).inBlocks(counts, null));
  }

  @Override
  public final void scan(Data in, Data out, Op op) {
    run(claim(Collective.SCAN, in, out, op, 0));
  }

  @Override
  public final void exclusiveScan(Data in, Data out, Op op) {
    run(claim(Collective.EXCLUSIVE_SCAN, in, out, op, 0));
  }

  @Override
  public final int broadcast(int value, int root) {
    return (int) runOnValue(Collective.BROADCAST, ints, 0, value, null, root);
  }

  @Override
  public final long broadcast(long value, int root) {
    return runOnValue(Collective.BROADCAST, longs, 0, value, null, root);
  }

  @Override
  public final double broadcast(double value, int root) {
    return Double.longBitsToDouble(
        runOnValue(
            Collective.BROADCAST, doubles, 0, Double.doubleToRawLongBits(value), null, root));
  }

  @Override
  public final boolean broadcast(boolean value, int root) {
    return runOnValue(Collective.BROADCAST, booleans, 0, value ? 1 : 0, null, root) != 0;
  }

  @Override
  public final int reduce(int value, Op op, int root) {
    return (int) runOnValue(Collective.REDUCE, ints, value, 0, op, root);
  }

  @Override
  public final long reduce(long value, Op op, int root) {
    return runOnValue(Collective.REDUCE, longs, value, 0, op, root);
  }

  @Override
  public final double reduce(double value, Op op, int root) {
    return Double.longBitsToDouble(
        runOnValue(Collective.REDUCE, doubles, Double.doubleToRawLongBits(value), 0, op, root));
  }

  @Override
  public final boolean reduce(boolean value, Op op, int root) {
    return runOnValue(Collective.REDUCE, booleans, value ? 1 : 0, 0, op, root) != 0;
  }

  @Override
  public final int allReduce(int value, Op op) {
    return (int) runOnValue(Collective.ALL_REDUCE, ints, value, 0, op, 0);
  }

  @Override
  public final long allReduce(long value, Op op) {
    return runOnValue(Collective.ALL_REDUCE, longs, value, 0, op, 0);
  }

  @Override
  public final double allReduce(double value, Op op) {
    return Double.longBitsToDouble(
        runOnValue(Collective.ALL_REDUCE, doubles, Double.doubleToRawLongBits(value), 0, op, 0));
  }

  @Override
  public final int scan(int value, Op op) {
    return (int) runOnValue(Collective.SCAN, ints, value, 0, op, 0);
  }

  @Override
  public final long scan(long value, Op op) {
    return runOnValue(Collective.SCAN, longs, value, 0, op, 0);
  }

  @Override
  public final double scan(double value, Op op) {
    return Double.longBitsToDouble(
        runOnValue(Collective.SCAN, doubles, Double.doubleToRawLongBits(value), 0, op, 0));
  }

  @Override
  public final boolean allReduce(boolean value, Op op) {
    return runOnValue(Collective.ALL_REDUCE, booleans, value ? 1 : 0, 0, op, 0) != 0;
  }

  @Override
  public final boolean scan(boolean value, Op op) {
    return runOnValue(Collective.SCAN, booleans, value ? 1 : 0, 0, op, 0) != 0;
  }

  @Override
  public final boolean exclusiveScan(boolean value, Op op) {
    long identity = op instanceof Predefined known ? known.identity(0, 1) : 0;
    return runOnValue(Collective.EXCLUSIVE_SCAN, booleans, value ? 1 : 0, identity & 1, op, 0) != 0;
  }

  @Override
  public final int exclusiveScan(int value, Op op) {
    long identity =
        op instanceof Predefined known ? known.identity(Integer.MIN_VALUE, Integer.MAX_VALUE) : 0;
    return (int) runOnValue(Collective.EXCLUSIVE_SCAN, ints, value, identity, op, 0);
  }

  @Override
  public final long exclusiveScan(long value, Op op) {
    long identity =
        op instanceof Predefined known ? known.identity(Long.MIN_VALUE, Long.MAX_VALUE) : 0;
    return runOnValue(Collective.EXCLUSIVE_SCAN, longs, value, identity, op, 0);
  }

  @Override
  public final double exclusiveScan(double value, Op op) {
    double identity = op instanceof Predefined known ? known.identity() : 0;
    return Double.longBitsToDouble(
        runOnValue(
            Collective.EXCLUSIVE_SCAN,
            doubles,
            Double.doubleToRawLongBits(value),
            Double.doubleToRawLongBits(identity),
            op,
            0));
  }

  @Override
  public final int[] allGather(int value) {
    int[] all = new int[scope.size()];
    allGatherValue(ints, value, Data.of(all));
    return all;
  }

  @Override
  public final long[] allGather(long value) {
    long[] all = new long[scope.size()];
    allGatherValue(longs, value, Data.of(all));
    return all;
  }

  @Override
  public final double[] allGather(double value) {
    double[] all = new double[scope.size()];
    allGatherValue(doubles, Double.doubleToRawLongBits(value), Data.of(all));
    return all;
  }

  @Override
  public final CollectiveRequests<Request> nonblocking() {
    return nonblocking;
  }

  @Override
  public final CollectiveRequests<PersistentRequest> persistent() {
    return persistent;
  }

  /** Values are words, as {@link Memory#getWord} has them. The output starts as {@code initial}. */
  private long runOnValue(
      Collective kind, Cell cell, long value, long initial, @Nullable Op op, int root) {
    View in = kind == Collective.BROADCAST ? View.EMPTY : cell.in;
    CollectiveArguments call = claim(kind, in, cell.out, op, root);
    try {
      cell.in.memory.putWord(0, value, cell.bytes);
      cell.out.memory.putWord(0, initial, cell.bytes);
      dispatcher.run(call);
      return cell.out.memory.getWord(0, cell.bytes);
    } finally {
      call.release();
    }
  }

  private void allGatherValue(Cell cell, long value, Data all) {
    CollectiveArguments call = claim(Collective.ALL_GATHER, cell.in, all, null, 0);
    cell.in.memory.putWord(0, value, cell.bytes);
    run(call);
  }
}
