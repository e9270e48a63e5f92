package jmpi.launcher.hosts;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;

/** Decides the host of each rank. */
final class Planner {
  private static final int MAX_RANKS = 1_000_000;

  /**
   * What one of the programs separated by {@code :} asks for. Programs that have the very same list
   * of hosts share its slots.
   *
   * @param flag the flag that the mapping came from, for messages
   */
  record Demand(HostList hosts, Mapping mapping, String flag, OptionalInt ranks) {}

  /** What hosts are made of, which may have to be asked over the network. */
  interface Hardware {
    /** How many parts of that kind each of the hosts has. */
    ToIntFunction<Host> count(Level level, List<Host> hosts);
  }

  private final Function<HostEntry, Host> hostOf;
  private final Hardware hardware;
  private final boolean oversubscribe;
  private final IdentityHashMap<HostList, Slots> slotsOf = new IdentityHashMap<>();

  Planner(Function<HostEntry, Host> hostOf, Hardware hardware, boolean oversubscribe) {
    this.hostOf = hostOf;
    this.hardware = hardware;
    this.oversubscribe = oversubscribe;
  }

  List<Placement> place(List<Demand> demands) {
    List<Placement> placements = new ArrayList<>();
    for (int program = 0; program < demands.size(); program++) {
      for (Host host : hostsOfRanks(demands.get(program))) {
        placements.add(new Placement(placements.size(), program, host));
      }
    }
    return placements;
  }

  private List<Host> hostsOfRanks(Demand demand) {
    Slots slots = slotsOf.computeIfAbsent(demand.hosts(), _ -> slots(demand));
    Mapping mapping = demand.mapping();
    if (mapping.ranksPerPart() > 0) {
      ToIntFunction<Host> parts =
          mapping.level() == Level.NODE
              ? _ -> 1
              : hardware.count(
                  mapping.level(), demand.hosts().entries().stream().map(hostOf).toList());
      ToIntFunction<Host> share = host -> mapping.ranksPerPart() * parts.applyAsInt(host);
      return slots.byShare(ranks(demand, slots.shares(share)), share, demand.flag());
    }
    int ranks = ranks(demand, slots.free());
    return mapping.acrossHosts() ? slots.byNode(ranks) : slots.bySlot(ranks);
  }

  private static int ranks(Demand demand, long byDefault) {
    long ranks = demand.ranks().isPresent() ? demand.ranks().getAsInt() : byDefault;
    if (ranks > MAX_RANKS) {
      throw LaunchException.usage(ranks + " ranks are more than the limit of " + MAX_RANKS);
    }
    if (ranks < 1) {
      throw LaunchException.usage(demand.hosts().source() + " has no free slot; give -np");
    }
    return (int) ranks;
  }

  private Slots slots(Demand demand) {
    List<HostEntry> entries = demand.hosts().entries();
    boolean unlimited = demand.hosts().isUnnamed();
    // Where a flag says how many ranks a host takes, its cores need not be asked for.
    boolean counted =
        demand.mapping().ranksPerPart() > 0 || (unlimited && demand.ranks().isPresent());
    List<Host> unstated = entries.stream().filter(e -> e.slots().isEmpty()).map(hostOf).toList();
    ToIntFunction<Host> cores =
        counted || unstated.isEmpty() ? _ -> MAX_RANKS : hardware.count(Level.CORE, unstated);
    int coresPerRank = counted ? 1 : Math.max(demand.mapping().coresPerRank(), 1);
    List<Slots.Room> rooms = new ArrayList<>();
    for (HostEntry entry : entries) {
      Host host = hostOf.apply(entry);
      int slots = entry.slots().orElseGet(() -> cores.applyAsInt(host) / coresPerRank);
      int limit = Math.max(slots, entry.maxSlots().orElse(Integer.MAX_VALUE));
      rooms.add(new Slots.Room(host, slots, limit));
    }
    return new Slots(demand.hosts().source(), rooms, oversubscribe || unlimited);
  }
}
