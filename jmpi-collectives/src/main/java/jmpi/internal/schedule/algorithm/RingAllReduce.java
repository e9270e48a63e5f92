package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Each block goes round the ring once to collect its operands, and once more to reach everybody.
 * For commutative operators and two ranks or more. Cost for any p: 2(p - 1) latencies + (2n + the
 * operator on n) (p - 1) / p.
 */
final class RingAllReduce {
  private RingAllReduce() {}

  static void plan(ScheduleBuilder plan, Team team, Span in, Span out, long grain) {
    Partition blocks = Partition.balanced(team.size(), in.bytes(), grain);
    for (int step = 1; step < team.size(); step++) {
      int arriving = team.around(-step - 1);
      plan.send(team.rankAround(1), blocks.block(step == 1 ? in : out, team.around(-step)));
      plan.receiveReduce(
          team.rankAround(-1), blocks.block(in, arriving), blocks.block(out, arriving), true);
      plan.await();
    }
    RingAllGather.plan(plan, team, blocks.block(out, team.me()), blocks.over(out));
  }
}
