package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;

/**
 * In round k each rank signals the one 2^k places on, and so has heard of all after ceil(log p)
 * rounds. Cost: ceil(log p) latencies.
 */
final class DisseminationBarrier {
  private DisseminationBarrier() {}

  static void plan(ScheduleBuilder plan, Team team) {
    for (int distance = 1; distance < team.size(); distance *= 2) {
      plan.sendSignal(team.rankAround(distance));
      plan.receiveSignal(team.rankAround(-distance));
      plan.await();
    }
  }
}
