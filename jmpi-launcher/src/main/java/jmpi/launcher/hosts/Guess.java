package jmpi.launcher.hosts;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import jmpi.launcher.binding.Level;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.Host;

/**
 * The hardware of hosts for a dry run, which connects to none. A host has a core for each stated
 * slot, or else just enough for the job; in its other parts it is like this machine.
 *
 * @param hosts by their entries' keys
 * @param ranks how many were asked for
 */
record Guess(Map<String, Host> hosts, int ranks, Consumer<String> notice)
    implements Planner.Hardware {
  @Override
  public ToIntFunction<Host> count(Level level, List<HostEntry> entries) {
    int here = ThisMachine.count(level);
    List<HostEntry> unknown = entries.stream().filter(entry -> !hostOf(entry).local()).toList();
    Map<Host, Integer> counts = new HashMap<>();
    for (HostEntry entry : unknown) {
      int enough = Math.max(Math.ceilDiv(ranks, unknown.size()), 1);
      boolean cpus = level == Level.CORE || level == Level.HWTHREAD;
      counts.put(hostOf(entry), cpus ? entry.slots().orElse(enough) : here);
    }
    if (!unknown.isEmpty()) {
      Host first = hostOf(unknown.getFirst());
      notice.accept(
          "a real run asks %s%s how many %ss there are; this one supposes %d for %1$s"
              .formatted(
                  first.name(), unknown.size() > 1 ? " and others" : "", level, counts.get(first)));
    }
    return host -> counts.getOrDefault(host, here);
  }

  private Host hostOf(HostEntry entry) {
    return requireNonNull(hosts.get(entry.key()));
  }
}
