package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;

/**
 * In step k each rank sends to the one k places on and receives from the one k places back, so that
 * no rank is everybody's target at once. Several steps run together. Cost: (p - 1) (latency + n).
 */
final class PairwiseAllToAll {
  private static final int STEPS_AT_ONCE = 16;

  private PairwiseAllToAll() {}

  static void plan(ScheduleBuilder plan, Team team, Blocks in, Blocks out) {
    for (int step = 1; step < team.size(); step++) {
      plan.send(team.rankAround(step), in.get(team.around(step)));
      plan.receive(team.rankAround(-step), out.get(team.around(-step)));
      if (step % STEPS_AT_ONCE == 0) {
        plan.await();
      }
    }
    plan.copy(in.get(team.me()), out.get(team.me()));
    plan.await();
  }
}
