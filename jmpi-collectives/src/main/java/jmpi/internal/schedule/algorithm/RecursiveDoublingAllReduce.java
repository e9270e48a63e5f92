package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Partners at distances 1, 2, 4... swap their whole partial results, and both combine them in rank
 * order, so all get the same bits. Cost for p = 2^k: log p (latency + n + the operator on n);
 * otherwise two more messages.
 */
final class RecursiveDoublingAllReduce {
  private RecursiveDoublingAllReduce() {}

  static void plan(ScheduleBuilder plan, Team team, Span in, Span out) {
    Fold fold = new Fold(team, 0);
    Team core = fold.survivors();
    if (core.includesMe()) {
      int rounds = Integer.numberOfTrailingZeros(core.size());
      Accumulator sum = new Accumulator(plan, in, out, rounds + (fold.isPaired() ? 1 : 0));
      if (fold.isPaired()) {
        fold.takeOver(plan, in, sum.advance());
      }
      for (int distance = 1; distance < core.size(); distance *= 2) {
        int partner = core.me() ^ distance;
        Span partial = sum.current();
        plan.send(core.rank(partner), partial);
        plan.receiveReduce(core.rank(partner), partial, sum.advance(), partner < core.me());
        plan.await();
      }
      sum.finish();
    } else {
      fold.handOver(plan, in);
    }
    fold.unfold(plan, out, core.includesMe());
  }
}
