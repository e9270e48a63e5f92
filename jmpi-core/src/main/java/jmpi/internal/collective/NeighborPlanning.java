package jmpi.internal.collective;

import jmpi.internal.messaging.Scope;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.algorithm.DirectExchange;

/** Collectives in which each rank sends to some ranks and receives from some. */
final class NeighborPlanning implements Planning {
  private final Scope scope;
  private final int[] sources;
  private final int[] destinations;

  /** Turns a place in the order of sending into a destination's index, by exclusive or. */
  private final int flip;

  /**
   * On a grid, a rank that is both neighbours in a dimension must get the block sent upwards first,
   * since its first receive is the one from below.
   */
  NeighborPlanning(Scope scope, int[] sources, int[] destinations, boolean grid) {
    this.scope = scope;
    this.sources = sources;
    this.destinations = new int[destinations.length];
    flip = grid ? 1 : 0;
    for (int i = 0; i < destinations.length; i++) {
      this.destinations[i] = destinations[i ^ flip];
    }
  }

  @Override
  public int peer(int rank) {
    return scope.peer(rank);
  }

  @Override
  public Schedule plan(Call call, Reduction traits) {
    boolean gathers =
        call.kind() == Collective.ALL_GATHER || call.kind() == Collective.ALL_GATHER_VARYING;
    Blocks sent = gathers ? _ -> call.all(call.in()) : call.blocks(call.in(), destinations.length);
    Blocks received = call.blocks(call.out(), sources.length);
    return DirectExchange.plan(destinations, i -> sent.get(i ^ flip), sources, received);
  }
}
