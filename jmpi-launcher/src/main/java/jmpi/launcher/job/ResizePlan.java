package jmpi.launcher.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.Capacity;
import jmpi.launcher.spi.Host;

/**
 * Which ranks of a job stay in a resize, and where new ones start.
 *
 * @param kept ranks of the old size, in order
 */
record ResizePlan(List<Integer> kept, List<Host> added) {
  /**
   * For a size that somebody asked for: the last ranks go, or new ones take free slots.
   *
   * @param busy how many ranks each host runs
   */
  static ResizePlan toSize(
      int size, int wanted, Supplier<Capacity> hosts, Map<Host, Integer> busy) {
    return new ResizePlan(
        IntStream.range(0, Math.min(size, wanted)).boxed().toList(),
        wanted > size ? hosts.get().place(wanted - size, busy) : List.of());
  }

  /**
   * For hosts that have changed: ranks that have lost their slots go, and the slots are filled. If
   * those are too few for the smallest size, ranks stay where they are.
   *
   * @param seats the host of each rank
   */
  static ResizePlan toHosts(List<Host> seats, SizeRules sizes, Capacity capacity) {
    int goal = sizes.fitting(seats.size(), Math.min(capacity.slots(), sizes.preferred()));
    Map<Host, Integer> busy = new HashMap<>();
    Set<Integer> kept = new TreeSet<>();
    for (int rank = 0; rank < seats.size() && kept.size() < goal; rank++) {
      Host host = seats.get(rank);
      if (busy.getOrDefault(host, 0) < capacity.slotsOf(host)) {
        busy.merge(host, 1, Integer::sum);
        kept.add(rank);
      }
    }
    int added = (int) Math.min(goal, capacity.slots()) - kept.size();
    for (int rank = 0; rank < seats.size() && kept.size() + added < goal; rank++) {
      kept.add(rank);
    }
    return new ResizePlan(List.copyOf(kept), capacity.place(added, busy));
  }
}
