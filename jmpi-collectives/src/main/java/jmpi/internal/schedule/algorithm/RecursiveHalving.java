package jmpi.internal.schedule.algorithm;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * The first phase of Rabenseifner's algorithms: partners swap halves of what they have left, and
 * each combines one half, until each of p = 2^k ranks has a p-th of the result. Near partners come
 * first, which keeps rank order, and keeps the longest messages within a host.
 */
final class RecursiveHalving {
  /** One exchange, as spans of the result. */
  record Level(int distance, Span kept, Span given) {}

  private RecursiveHalving() {}

  /** Returns the exchanges, last first, which is the order in which to undo them. */
  static List<Level> plan(ScheduleBuilder plan, Team team, Span in, Span out, long grain) {
    List<Level> levels = new ArrayList<>();
    Span source = in;
    Span target = out;
    for (int distance = 1; distance < team.size(); distance *= 2) {
      Partition halves = Partition.balanced(2, target.bytes(), grain);
      int keep = (team.me() & distance) == 0 ? 0 : 1;
      int partner = team.rank(team.me() ^ distance);
      Level level = new Level(distance, halves.block(target, keep), halves.block(target, 1 - keep));
      plan.send(partner, halves.block(source, 1 - keep));
      plan.receiveReduce(partner, halves.block(source, keep), level.kept, keep == 1);
      plan.await();
      levels.add(level);
      source = level.kept;
      target = level.kept;
    }
    plan.copy(source, target);
    return levels.reversed();
  }
}
