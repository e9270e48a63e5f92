package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Hillis and Steele's prefix: in round k each rank passes its partial result 2^k places up. Cost:
 * ceil(log p) (latency + n + the operator on n), and one more message for the exclusive form.
 */
final class RecursiveDoublingScan {
  private RecursiveDoublingScan() {}

  static void planInclusive(ScheduleBuilder plan, Team team, Span in, Span out) {
    planFrom(plan, team, 0, in, out);
  }

  /** Shifts every vector one rank up, and scans those. */
  static void planExclusive(ScheduleBuilder plan, Team team, Span in, Span out) {
    boolean sends = team.me() + 1 < team.size();
    if (sends) {
      plan.send(team.rank(team.me() + 1), in);
    }
    if (team.me() > 0) {
      Span shifted =
          team.me() == 1 && !(sends && in.isSameAs(out)) ? out : plan.scratch(in.bytes());
      plan.receive(team.rank(team.me() - 1), shifted);
      plan.await();
      planFrom(plan, team, 1, shifted, out);
    }
    plan.await();
  }

  private static void planFrom(ScheduleBuilder plan, Team team, int first, Span in, Span out) {
    int me = team.me();
    int receives = Integer.SIZE - Integer.numberOfLeadingZeros(me - first);
    Accumulator prefix = new Accumulator(plan, in, out, receives);
    for (int distance = 1; distance < team.size() - first; distance *= 2) {
      Span partial = prefix.current();
      if (me + distance < team.size()) {
        plan.send(team.rank(me + distance), partial);
      }
      if (me - distance >= first) {
        plan.receiveReduce(team.rank(me - distance), partial, prefix.advance(), true);
      }
      plan.await();
    }
    prefix.finish();
  }
}
