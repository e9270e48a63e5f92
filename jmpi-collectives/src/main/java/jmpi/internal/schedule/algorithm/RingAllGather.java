package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** Each rank passes on the block that it received last. Cost: (p - 1) (latency + n). */
final class RingAllGather {
  private RingAllGather() {}

  static void plan(ScheduleBuilder plan, Team team, Span mine, Blocks all) {
    planAround(plan, team, mine, all, -1);
  }

  /** The member with index {@code informed} has every block already, and is sent none. */
  static void planAround(ScheduleBuilder plan, Team team, Span mine, Blocks all, int informed) {
    for (int step = 0; step < team.size() - 1; step++) {
      if (team.around(1) != informed) {
        plan.send(team.rankAround(1), step == 0 ? mine : all.get(team.around(-step)));
      }
      if (team.me() != informed) {
        plan.receive(team.rankAround(-1), all.get(team.around(-step - 1)));
      }
      if (step < team.size() - 2) {
        plan.await();
      }
    }
    plan.copy(mine, all.get(team.me()));
    plan.await();
  }
}
