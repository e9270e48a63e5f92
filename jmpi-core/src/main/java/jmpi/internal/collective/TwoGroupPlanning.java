package jmpi.internal.collective;

import java.util.stream.IntStream;
import jmpi.Intercommunicator;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import jmpi.internal.messaging.Scope;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.algorithm.DirectExchange;
import jmpi.internal.schedule.algorithm.TwoGroupPlanner;

/** The collectives of an intercommunicator. Schedules number the remote ranks after the local. */
final class TwoGroupPlanning implements Planning {
  private static final int[] NOBODY = {};

  private final Scope scope;
  private final int[] localPeers;
  private final int[] remote;
  private final TwoGroupPlanner planner;

  TwoGroupPlanning(Scope scope, int[] localPeers) {
    this.scope = scope;
    this.localPeers = localPeers;
    remote = IntStream.range(localPeers.length, localPeers.length + scope.size()).toArray();
    planner = new TwoGroupPlanner(scope.rank(), localPeers.length);
  }

  @Override
  public int peer(int rank) {
    return rank < localPeers.length ? localPeers[rank] : scope.peer(rank - localPeers.length);
  }

  @Override
  public Schedule plan(Call call, Reduction traits) {
    if (call.root() == PointToPoint.NO_RANK) {
      return new ScheduleBuilder().build();
    }
    if (call.root() == Intercommunicator.ROOT) {
      return planAsRoot(call);
    }
    int root = call.rootAmong(remote.length);
    int[] onlyRoot = {remote[root]};
    Blocks in = _ -> call.all(call.in());
    Blocks out = _ -> call.all(call.out());
    return switch (call.kind()) {
      case BARRIER -> planner.barrier();
      case BROADCAST -> planner.broadcastFrom(root, call.out().bytes);
      case REDUCE -> planner.reduceTo(root, call.in().bytes, traits);
      case ALL_REDUCE -> planner.allReduce(call.vectorBytes(), traits);
      case REDUCE_SCATTER, REDUCE_SCATTER_VARYING ->
          planner.reduceScatter(call.scatteredBytes(scope.rank(), localPeers.length), traits);
      case GATHER, GATHER_VARYING -> DirectExchange.plan(onlyRoot, in, NOBODY, out);
      case SCATTER, SCATTER_VARYING -> DirectExchange.plan(NOBODY, in, onlyRoot, out);
      case ALL_GATHER, ALL_GATHER_VARYING ->
          DirectExchange.plan(remote, in, remote, blocks(call, call.out()));
      case ALL_TO_ALL, ALL_TO_ALL_VARYING ->
          DirectExchange.plan(remote, blocks(call, call.in()), remote, blocks(call, call.out()));
      case SCAN, EXCLUSIVE_SCAN -> throw call.error(Kind.ARGUMENT, "two groups have no scans");
    };
  }

  private Schedule planAsRoot(Call call) {
    Blocks none = _ -> Span.NOTHING;
    return switch (call.kind()) {
      case BROADCAST -> planner.broadcastAsRoot(call.out().bytes);
      case REDUCE -> planner.reduceAsRoot(call.out().bytes);
      case GATHER, GATHER_VARYING ->
          DirectExchange.plan(NOBODY, none, remote, blocks(call, call.out()));
      default -> DirectExchange.plan(remote, blocks(call, call.in()), NOBODY, none);
    };
  }

  private Blocks blocks(Call call, Operand operand) {
    return call.blocks(operand, remote.length);
  }
}
