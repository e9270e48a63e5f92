package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Recursive halving, then a gather of the parts. Keeps rank order. Cost for p = 2^k: 2 log p
 * latencies + (2n + the operator on n) (p - 1) / p; otherwise one more message of n.
 */
final class RabenseifnerReduce {
  private RabenseifnerReduce() {}

  /** Away from the root, {@code out} is either empty or free to be overwritten. */
  static void plan(ScheduleBuilder plan, Team team, Span in, Span out, int root, long grain) {
    Fold fold = new Fold(team, root);
    Team core = fold.survivors();
    if (!core.includesMe()) {
      fold.handOver(plan, in);
      return;
    }
    Span result = out.isEmpty() ? plan.scratch(in.bytes()) : out;
    if (fold.isPaired()) {
      fold.takeOver(plan, in, result);
    }
    int awayFromRoot = core.me() ^ core.indexOf(team.rank(root));
    Span source = fold.isPaired() ? result : in;
    for (RecursiveHalving.Level level : RecursiveHalving.plan(plan, core, source, result, grain)) {
      int partner = core.rank(core.me() ^ level.distance());
      if ((awayFromRoot & level.distance()) != 0) {
        plan.send(partner, level.kept());
        break;
      }
      plan.receive(partner, level.given());
      plan.await();
    }
    plan.await();
  }
}
