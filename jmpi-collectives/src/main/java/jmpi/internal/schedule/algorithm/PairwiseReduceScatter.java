package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Each rank sends every other its block directly, and combines what arrives from the rank below it,
 * then from the one below that, and so on around the ring. If order matters, the operands from
 * above are combined apart and joined last. Cost: (p - 1) (latency + n / p + the operator on n /
 * p).
 */
final class PairwiseReduceScatter {
  private PairwiseReduceScatter() {}

  static void plan(
      ScheduleBuilder plan, Team team, Span in, Partition blocks, Span out, boolean commutative) {
    int me = team.me();
    Span sum = in.overlaps(out) ? plan.scratch(out.bytes()) : out;
    Span current = blocks.block(in, me);
    boolean keepsUpperApart = !commutative && me < team.size() - 1;
    Span upper = keepsUpperApart ? plan.scratch(out.bytes()) : Span.NOTHING;
    for (int step = 1; step < team.size(); step++) {
      int source = team.around(-step);
      plan.send(team.rankAround(step), blocks.block(in, team.around(step)));
      if (commutative || source < me) {
        plan.receiveReduce(team.rank(source), current, sum, true);
        current = sum;
      } else if (source == team.size() - 1) {
        plan.receive(team.rank(source), upper);
      } else {
        plan.receiveReduce(team.rank(source), upper, upper, true);
      }
      plan.await();
    }
    if (keepsUpperApart) {
      plan.reduce(current, upper, sum);
      current = sum;
    }
    plan.copy(current, out);
  }
}
