package jmpi.internal.schedule.algorithm;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * A block that must go d places on travels in the rounds of d's set bits, packed with all others
 * that do. For short blocks of one size; works in place. Cost: ceil(log p) (latency + np / 2).
 */
final class BruckAllToAll {
  private BruckAllToAll() {}

  static void plan(ScheduleBuilder plan, Team team, Blocks in, Blocks out) {
    int size = team.size();
    long bytes = out.get(0).bytes();
    Span held = plan.scratch(size * bytes);
    Span outgoing = plan.scratch(size / 2 * bytes);
    Span incoming = plan.scratch(size / 2 * bytes);
    for (int places = 0; places < size; places++) {
      plan.copy(in.get(team.around(places)), held.slice(places * bytes, bytes));
    }
    for (int bit = 1; bit < size; bit *= 2) {
      List<Span> travelling = new ArrayList<>();
      for (int first = bit; first < size; first += 2 * bit) {
        travelling.add(held.slice(first * bytes, Math.min(bit, size - first) * bytes));
      }
      long packed = 0;
      for (Span run : travelling) {
        plan.copy(run, outgoing.slice(packed, run.bytes()));
        packed += run.bytes();
      }
      plan.send(team.rankAround(bit), outgoing.slice(0, packed));
      plan.receive(team.rankAround(-bit), incoming.slice(0, packed));
      plan.await();
      long unpacked = 0;
      for (Span run : travelling) {
        plan.copy(incoming.slice(unpacked, run.bytes()), run);
        unpacked += run.bytes();
      }
    }
    for (int places = 0; places < size; places++) {
      plan.copy(held.slice(places * bytes, bytes), out.get(team.around(-places)));
    }
  }
}
