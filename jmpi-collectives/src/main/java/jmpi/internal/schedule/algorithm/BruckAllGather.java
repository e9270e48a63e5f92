package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Each rank collects blocks in ring order from its own, doubling their number each round, and puts
 * them in place at the end. Cost for any p: ceil(log p) latencies + n (p - 1) + a copy of np.
 */
final class BruckAllGather {
  private BruckAllGather() {}

  static void plan(ScheduleBuilder plan, Team team, Span mine, Blocks all) {
    long[] sizes = new long[team.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = all.get(team.around(i)).bytes();
    }
    Partition rotated = Partition.ofSizes(sizes);
    Span held = plan.scratch(rotated.bytes());
    plan.copy(mine, rotated.block(held, 0));
    for (int distance = 1; distance < team.size(); distance *= 2) {
      int blocks = Math.min(distance, team.size() - distance);
      plan.send(team.rankAround(-distance), rotated.range(held, 0, blocks));
      plan.receive(team.rankAround(distance), rotated.range(held, distance, distance + blocks));
      plan.await();
    }
    for (int i = 0; i < team.size(); i++) {
      plan.copy(rotated.block(held, i), all.get(team.around(i)));
    }
  }
}
