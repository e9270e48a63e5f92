package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import jmpi.launcher.binding.Layout.Seat;
import jmpi.launcher.spi.LaunchException;

/** Gives each rank of a host its CPUs: those that the user has listed, or else by a layout. */
final class Seating {
  private final Topology topology;
  private final Policy policy;
  private final String host;

  Seating(Topology topology, Policy policy, String host) {
    this.topology = topology;
    this.policy = policy;
    this.host = host;
  }

  /** The seats of these ranks, in their order. */
  List<Seat> of(List<Integer> ranks) {
    if (!policy.request.cpusOfRank().isEmpty()) {
      return ranks.stream().map(this::byRankfile).toList();
    }
    if (!policy.bySystemNumbers.isEmpty()) {
      return inTurn(bySystemNumbers(), ranks.size());
    }
    if (policy.ordered) {
      return inTurn(ordered(ranks.size()), ranks.size());
    }
    Topology allowed =
        policy.cpuSet.isEmpty() ? topology : topology.within(cpuList("").all(policy.cpuSet));
    List<Seat> seats = new ArrayList<>(Layout.of(allowed, policy, ranks.size(), host));
    // Only the first world is reordered, so that later ranks get the seats that are still free.
    int first = (int) ranks.stream().filter(rank -> rank < policy.request.ranks()).count();
    List<Seat> ranked = ranked(seats.subList(0, first));
    ranked.addAll(seats.subList(first, seats.size()));
    return ranked;
  }

  private CpuList cpuList(String whose) {
    return new CpuList(topology, policy.mapping.cpu(), host + ": " + whose);
  }

  /** A rank that the file does not bind, such as a spawned one, may run anywhere. */
  private Seat byRankfile(int rank) {
    List<String> lists = policy.request.cpusOfRank();
    String list = rank < lists.size() && !lists.get(rank).isEmpty() ? lists.get(rank) : "*";
    BitSet cpus = cpuList("rank " + rank + "'s slot=").all(list);
    return new Seat(cpus, cpus);
  }

  private List<BitSet> bySystemNumbers() {
    BitSet allowed = topology.parts(Level.NODE).getFirst();
    if (policy.bySystemNumbers.equals(Policy.ROUND_ROBIN)) {
      return allowed.stream().mapToObj(id -> IdList.parse(Integer.toString(id))).toList();
    }
    List<BitSet> listed =
        Stream.of(policy.bySystemNumbers.substring(Policy.USER.length()).split(",", -1))
            .map(cpus -> IdList.parse(cpus.replace('+', ',')))
            .toList();
    if (!listed.stream().flatMapToInt(BitSet::stream).allMatch(allowed::get)) {
      throw LaunchException.usage(
          "%s: cannot bind to %s: the job may use only CPUs %s there"
              .formatted(host, policy.bySystemNumbers, IdList.format(allowed)));
    }
    return listed;
  }

  private List<BitSet> ordered(int ranks) {
    List<BitSet> listed = cpuList("").each(policy.cpuSet);
    if (ranks > listed.size() && !policy.overload) {
      throw LaunchException.usage(
          "%s: cannot give %d ranks one each of the CPUs %s; list more, or add --oversubscribe"
              .formatted(host, ranks, policy.cpuSet));
    }
    return listed;
  }

  private static List<Seat> inTurn(List<BitSet> listed, int ranks) {
    List<Seat> seats = new ArrayList<>();
    for (int i = 0; i < ranks; i++) {
      BitSet cpus = listed.get(i % listed.size());
      seats.add(new Seat(cpus, cpus));
    }
    return seats;
  }

  /** Applies --rank-by within this host. */
  private List<Seat> ranked(List<Seat> seats) {
    List<BitSet> parts = topology.parts(policy.ranking.level());
    TreeMap<Integer, List<Seat>> byPart = new TreeMap<>();
    for (Seat seat : seats) {
      BitSet cpus = IdList.intersection(seat.mapped(), seat.bound());
      int part = 0;
      while (!parts.get(part).intersects(cpus)) {
        part++;
      }
      byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(seat);
    }
    List<Seat> ranked = new ArrayList<>();
    if (policy.ranking.order() == Ranking.Order.FILL_PARTS) {
      byPart.values().forEach(ranked::addAll);
    }
    for (int round = 0; ranked.size() < seats.size(); round++) {
      for (List<Seat> ofPart : byPart.values()) {
        if (round < ofPart.size()) {
          ranked.add(ofPart.get(round));
        }
      }
    }
    return ranked;
  }
}
