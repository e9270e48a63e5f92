package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Recursive halving, then recursive doubling of the parts. Keeps rank order. Cost for p = 2^k: 2
 * log p latencies + (2n + the operator on n) (p - 1) / p; otherwise two more messages of n.
 */
final class RabenseifnerAllReduce {
  private RabenseifnerAllReduce() {}

  static void plan(ScheduleBuilder plan, Team team, Span in, Span out, long grain) {
    Fold fold = new Fold(team, 0);
    Team core = fold.survivors();
    if (core.includesMe()) {
      if (fold.isPaired()) {
        fold.takeOver(plan, in, out);
      }
      Span source = fold.isPaired() ? out : in;
      for (RecursiveHalving.Level level : RecursiveHalving.plan(plan, core, source, out, grain)) {
        int partner = core.rank(core.me() ^ level.distance());
        plan.send(partner, level.kept());
        plan.receive(partner, level.given());
        plan.await();
      }
    } else {
      fold.handOver(plan, in);
    }
    fold.unfold(plan, out, core.includesMe());
  }
}
