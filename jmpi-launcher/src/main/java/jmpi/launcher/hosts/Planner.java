package jmpi.launcher.hosts;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.binding.Ranking;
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
  record Demand(HostList hosts, Mapping mapping, Ranking ranking, String flag, OptionalInt ranks) {}

  /** What becomes of ranks beyond the slots. */
  enum Excess {
    /** They are an error, unless the job names no hosts. */
    REFUSED_ON_NAMED_HOSTS,
    REFUSED,
    /** They go round the hosts again, as in MPICH. */
    WRAPPED,
    /** The hosts share them evenly, as in Open MPI. */
    SHARED;

    boolean isAllowedOn(HostList hosts) {
      return this == REFUSED_ON_NAMED_HOSTS ? hosts.isUnnamed() : this != REFUSED;
    }
  }

  /** What hosts are made of, which may have to be asked over the network. */
  interface Hardware {
    /** How many parts of that kind each of the hosts has. */
    ToIntFunction<Host> count(Level level, List<HostEntry> hosts);
  }

  private final Function<HostEntry, Host> hostOf;
  private final Hardware hardware;
  private final Excess excess;
  private final Consumer<String> notice;
  private final IdentityHashMap<HostList, Slots> slotsOf = new IdentityHashMap<>();
  private final IdentityHashMap<HostList, Integer> listedBefore = new IdentityHashMap<>();

  Planner(
      Function<HostEntry, Host> hostOf, Hardware hardware, Excess excess, Consumer<String> notice) {
    this.hostOf = hostOf;
    this.hardware = hardware;
    this.excess = excess;
    this.notice = notice;
  }

  List<Placement> place(List<Demand> demands) {
    List<Placement> placements = new ArrayList<>();
    for (int program = 0; program < demands.size(); program++) {
      Demand demand = demands.get(program);
      boolean listed = !demand.hosts().sequence().isEmpty();
      if (!listed && !slotsOf.containsKey(demand.hosts())) {
        slotsOf.put(demand.hosts(), slots(demand, ranksOn(demand.hosts(), demands)));
      }
      for (Host host : listed ? inSequence(demand) : ranked(demand, mapped(demand))) {
        placements.add(new Placement(placements.size(), program, host));
      }
      if (placements.size() > MAX_RANKS) {
        throw tooMany(placements.size());
      }
    }
    return placements;
  }

  @SuppressWarnings("ReferenceEquality") // Equal lists need not share their slots.
  private static long ranksOn(HostList hosts, List<Demand> demands) {
    long ranks = 0;
    for (Demand demand : demands) {
      ranks += demand.hosts() == hosts ? demand.ranks().orElse(1) : 0;
    }
    return ranks;
  }

  /** A list of each rank's host knows no slots. */
  private List<Host> inSequence(Demand demand) {
    List<HostEntry> sequence = demand.hosts().sequence();
    int first = listedBefore.getOrDefault(demand.hosts(), 0);
    long end = first + (long) demand.ranks().orElse(Math.max(sequence.size() - first, 1));
    if (end > sequence.size()) {
      throw LaunchException.usage(
          "%d ranks were asked for, but %s places only %d"
              .formatted(end, demand.hosts().source(), sequence.size()));
    }
    listedBefore.put(demand.hosts(), (int) end);
    return sequence.subList(first, (int) end).stream().map(hostOf).toList();
  }

  private List<Host> mapped(Demand demand) {
    Slots slots = requireNonNull(slotsOf.get(demand.hosts()));
    Mapping mapping = demand.mapping();
    if (mapping.ranksPerPart() > 0) {
      ToIntFunction<Host> parts = parts(demand);
      ToIntFunction<Host> share = host -> mapping.ranksPerPart() * parts.applyAsInt(host);
      int ranks = ranks(demand, slots.shares(share));
      return excess == Excess.WRAPPED
          ? wrapped(ranks, slots.shares(share), slots.byShareInRounds(ranks, share))
          : slots.byShare(ranks, share, demand.flag());
    }
    int ranks = ranks(demand, slots.free());
    if (mapping.kind() == Mapping.Kind.SPAN) {
      return slots.byParts(ranks, parts(demand));
    }
    if (mapping.kind() == Mapping.Kind.ROUND) {
      return slots.byNode(ranks);
    }
    return excess == Excess.WRAPPED && ranks > slots.free()
        ? wrapped(ranks, slots.free(), slots.bySlotInRounds(ranks))
        : slots.bySlot(ranks);
  }

  private List<Host> wrapped(int ranks, long room, List<Host> hosts) {
    if (ranks > room && room > 0) {
      notice.accept(
          "%d ranks for %d places: the rest go round the hosts again, as with MPICH"
              .formatted(ranks, room));
    }
    return hosts;
  }

  private List<Host> ranked(Demand demand, List<Host> mapped) {
    Ranking ranking = demand.ranking();
    if (ranking.order() == Ranking.Order.UNSTATED) {
      return mapped;
    }
    ToIntFunction<Host> parts = ranking.order() == Ranking.Order.SPAN ? parts(demand) : _ -> 1;
    return Numbering.of(mapped, demand.mapping(), ranking, parts);
  }

  private ToIntFunction<Host> parts(Demand demand) {
    Level level = demand.mapping().level();
    return level == Level.NODE ? _ -> 1 : hardware.count(level, demand.hosts().entries());
  }

  private static int ranks(Demand demand, long byDefault) {
    long ranks = demand.ranks().isPresent() ? demand.ranks().getAsInt() : byDefault;
    if (ranks > MAX_RANKS) {
      throw tooMany(ranks);
    }
    if (ranks < 1) {
      throw LaunchException.usage(demand.hosts().source() + " has no free slot; give -np");
    }
    return (int) ranks;
  }

  private static LaunchException tooMany(long ranks) {
    return LaunchException.usage(ranks + " ranks are more than the limit of " + MAX_RANKS);
  }

  private Slots slots(Demand demand, long ranks) {
    HostList hosts = demand.hosts();
    Mapping mapping = demand.mapping();
    boolean oversubscribe = excess.isAllowedOn(hosts);
    // Where a flag says how many ranks a host takes, its cores need not be asked for.
    boolean counted =
        mapping.ranksPerPart() > 0
            || (hosts.isUnnamed() && oversubscribe && demand.ranks().isPresent());
    int cpusPerRank = counted ? 1 : Math.max(mapping.cpusPerRank(), 1);
    List<HostEntry> asked =
        hosts.entries().stream().filter(e -> e.slots().isEmpty() || cpusPerRank > 1).toList();
    ToIntFunction<Host> cpus =
        counted || asked.isEmpty() ? _ -> MAX_RANKS : hardware.count(mapping.cpu(), asked);
    ToIntFunction<Host> fitting = host -> cpus.applyAsInt(host) / cpusPerRank;
    // As in Open MPI 5, a host takes no more ranks of several cores than it can bind.
    Slots slots = slots(hosts, fitting, cpusPerRank > 1, oversubscribe);
    return slots.free() >= ranks ? slots : slots(hosts, fitting, false, oversubscribe);
  }

  private Slots slots(
      HostList hosts, ToIntFunction<Host> fitting, boolean capped, boolean oversubscribe) {
    List<Slots.Room> rooms = new ArrayList<>();
    for (HostEntry entry : hosts.entries()) {
      Host host = hostOf.apply(entry);
      int stated = entry.slots().orElse(Integer.MAX_VALUE);
      int slots =
          capped || entry.slots().isEmpty() ? Math.min(stated, fitting.applyAsInt(host)) : stated;
      int limit = Math.max(slots, entry.maxSlots().orElse(Integer.MAX_VALUE));
      rooms.add(new Slots.Room(host, slots, limit));
    }
    return new Slots(hosts.source(), rooms, oversubscribe);
  }
}
