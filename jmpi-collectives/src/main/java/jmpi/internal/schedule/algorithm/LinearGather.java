package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** Every rank sends to the root, so only the root need know the sizes. Cost: (p - 1) messages. */
final class LinearGather {
  private LinearGather() {}

  static void plan(ScheduleBuilder plan, Team team, Span mine, Blocks all, int root) {
    if (team.me() == root) {
      for (int step = 1; step < team.size(); step++) {
        plan.receive(team.rankAround(step), all.get(team.around(step)));
      }
      plan.copy(mine, all.get(root));
    } else {
      plan.send(team.rank(root), mine);
    }
    plan.await();
  }
}
