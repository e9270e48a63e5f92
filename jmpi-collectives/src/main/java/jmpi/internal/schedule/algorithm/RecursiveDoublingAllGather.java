package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Partners at distances 1, 2, 4... swap all that they have, in place. For p = 2^k and consecutive
 * blocks. Cost: log p latencies + n (p - 1).
 */
final class RecursiveDoublingAllGather {
  private RecursiveDoublingAllGather() {}

  static void plan(ScheduleBuilder plan, Team team, Span mine, Partition blocks, Span all) {
    plan.copy(mine, blocks.block(all, team.me()));
    for (int distance = 1; distance < team.size(); distance *= 2) {
      int partner = team.rank(team.me() ^ distance);
      int held = team.me() & -distance;
      int lacking = held ^ distance;
      plan.send(partner, blocks.range(all, held, held + distance));
      plan.receive(partner, blocks.range(all, lacking, lacking + distance));
      plan.await();
    }
  }
}
