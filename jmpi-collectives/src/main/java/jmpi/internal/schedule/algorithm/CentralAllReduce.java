package jmpi.internal.schedule.algorithm;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * The first rank collects every vector, combines them and hands the result out: for short vectors
 * on ranks that take turns on the cores. It brackets the operands as {@link
 * RecursiveDoublingAllReduce} does, so the number of cores never changes a result. Cost: 2
 * latencies + 2(p - 1) n.
 */
final class CentralAllReduce {
  private CentralAllReduce() {}

  static void plan(ScheduleBuilder plan, Team team, Span in, Span out) {
    if (team.me() != 0) {
      plan.send(team.rank(0), in);
      if (in.isSameAs(out)) {
        plan.await();
      }
      plan.receive(team.rank(0), out);
      plan.await();
      return;
    }
    List<Span> operands = new ArrayList<>(List.of(out));
    for (int other = 1; other < team.size(); other++) {
      operands.add(plan.scratch(in.bytes()));
      plan.receive(team.rank(other), operands.getLast());
    }
    plan.copy(in, out);
    plan.await();
    combinePairs(plan, operands, team.size() - Integer.highestOneBit(team.size()));
    while (operands.size() > 1) {
      combinePairs(plan, operands, operands.size() / 2);
    }
    for (int other = 1; other < team.size(); other++) {
      plan.send(team.rank(other), out);
    }
    plan.await();
  }

  /** Replaces each of the first pairs of operands with its result. */
  private static void combinePairs(ScheduleBuilder plan, List<Span> operands, int pairs) {
    for (int i = 0; i < pairs; i++) {
      plan.reduce(operands.get(i), operands.remove(i + 1), operands.get(i));
    }
  }
}
