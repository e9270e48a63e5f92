package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * All-to-all in place: in round k, ranks whose numbers add up to k (modulo p) swap blocks. It needs
 * room for one block only. Cost: p (latency + n + a copy of n).
 */
final class SwappingAllToAll {
  private SwappingAllToAll() {}

  static void plan(ScheduleBuilder plan, Team team, Blocks blocks) {
    long longest = 0;
    for (int step = 1; step < team.size(); step++) {
      longest = Math.max(longest, blocks.get(team.around(step)).bytes());
    }
    Span spare = plan.scratch(longest);
    for (int round = 0; round < team.size(); round++) {
      int partner = Math.floorMod(round - team.me(), team.size());
      if (partner != team.me()) {
        Span block = blocks.get(partner);
        Span outgoing = spare.slice(0, block.bytes());
        plan.copy(block, outgoing);
        plan.send(team.rank(partner), outgoing);
        plan.receive(team.rank(partner), block);
        plan.await();
      }
    }
  }
}
