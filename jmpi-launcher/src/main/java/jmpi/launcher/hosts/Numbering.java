package jmpi.launcher.hosts;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.binding.Ranking;
import jmpi.launcher.spi.Host;

/** Applies --rank-by across hosts. Each host's agent applies it among that host's parts. */
final class Numbering {
  /** Some ranks that are mapped to one host, or to one part of it. */
  private record Group(Host host, int ranks) {}

  private Numbering() {}

  /**
   * The host of each rank.
   *
   * @param mapped the same, in the order of mapping
   * @param parts how many of the mapping's parts a host has; only ranking by span asks
   */
  static List<Host> of(
      List<Host> mapped, Mapping mapping, Ranking ranking, ToIntFunction<Host> parts) {
    Map<Host, Integer> counts = new LinkedHashMap<>();
    mapped.forEach(host -> counts.merge(host, 1, Integer::sum));
    List<Host> hosts = new ArrayList<>();
    List<Group> groups = new ArrayList<>();
    counts.forEach(
        (host, ranks) -> {
          switch (ranking.order()) {
            case ROUND_HOSTS -> groups.add(new Group(host, ranks));
            case SPAN -> split(host, ranks, parts.applyAsInt(host), mapping, groups);
            default -> hosts.addAll(Collections.nCopies(ranks, host));
          }
        });
    for (int round = 1; !groups.isEmpty(); round++) {
      groups.forEach(group -> hosts.add(group.host()));
      int taken = round;
      groups.removeIf(group -> group.ranks() == taken);
    }
    return hosts;
  }

  /** As the agent will: ppr gives a part several ranks in turn, and any other mapping one. */
  private static void split(Host host, int ranks, int parts, Mapping mapping, List<Group> groups) {
    int[] counts = new int[parts];
    for (int i = 0; i < ranks; i++) {
      counts[i / Math.max(mapping.ranksPerPart(), 1) % parts]++;
    }
    for (int count : counts) {
      if (count > 0) {
        groups.add(new Group(host, count));
      }
    }
  }
}
