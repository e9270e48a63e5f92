package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Van de Geijn's broadcast for long messages: the root scatters a block to each rank, and the
 * blocks then go round a ring. Cost: (log p + p - 1) latencies + 2n (p - 1) / p.
 */
final class ScatterAllGatherBroadcast {
  private static final long GRAIN = 64;

  private ScatterAllGatherBroadcast() {}

  static void plan(ScheduleBuilder plan, Team team, Span data, int root) {
    Partition blocks = Partition.balanced(team.size(), data.bytes(), GRAIN);
    Tree tree = Tree.of(team, root);
    Span held = blocks.range(data, tree.mine().first(), tree.mine().end());
    BinomialScatter.spread(plan, team, tree, blocks, held);
    plan.await();
    RingAllGather.planAround(plan, team, blocks.block(data, team.me()), blocks.over(data), root);
  }
}
