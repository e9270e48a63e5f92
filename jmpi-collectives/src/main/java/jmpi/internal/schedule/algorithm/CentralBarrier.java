package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;

/**
 * All report to the first rank, which then releases them. Each rank needs a core only once, which
 * is what counts when they take turns. Cost: 2 latencies, and 2(p - 1) messages at the first rank.
 */
final class CentralBarrier {
  private CentralBarrier() {}

  static void plan(ScheduleBuilder plan, Team team) {
    arrive(plan, team);
    release(plan, team);
  }

  static void arrive(ScheduleBuilder plan, Team team) {
    if (team.me() != 0) {
      plan.sendSignal(team.rank(0));
      return;
    }
    for (int other = 1; other < team.size(); other++) {
      plan.receiveSignal(team.rank(other));
    }
    plan.await();
  }

  static void release(ScheduleBuilder plan, Team team) {
    if (team.me() != 0) {
      plan.receiveSignal(team.rank(0));
    } else {
      for (int other = 1; other < team.size(); other++) {
        plan.sendSignal(team.rank(other));
      }
    }
    plan.await();
  }
}
