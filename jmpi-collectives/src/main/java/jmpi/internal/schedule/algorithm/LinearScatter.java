package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** The root sends to every rank, so only it need know the sizes. Cost: (p - 1) messages. */
final class LinearScatter {
  private LinearScatter() {}

  static void plan(ScheduleBuilder plan, Team team, Blocks all, Span mine, int root) {
    if (team.me() == root) {
      for (int step = 1; step < team.size(); step++) {
        plan.send(team.rankAround(step), all.get(team.around(step)));
      }
      // A long send moves only while its rank waits, so the root's own block comes last.
      plan.await();
      plan.copy(all.get(root), mine);
    } else {
      plan.receive(team.rank(root), mine);
      plan.await();
    }
  }
}
