package jmpi.launcher.binding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.launcher.spi.LaunchException;

/** Deals out a host's CPUs to its ranks, one rank after the other. */
final class Layout {
  /**
   * One rank's place.
   *
   * @param mapped the CPUs of the part that it was mapped to
   * @param bound the CPUs that it may run on
   */
  record Seat(BitSet mapped, BitSet bound) {}

  private final Policy policy;
  private final List<BitSet> mapParts;
  private final List<BitSet> bindParts;
  private final int partsPerRank;
  private final Map<BitSet, Integer> ranksOn = new HashMap<>();
  private int turn;

  private Layout(Topology topology, Policy policy) {
    this.policy = policy;
    partsPerRank = policy.partsPerRank;
    // Several cores a rank cannot come from one core, so they are taken in order from the host.
    boolean tooSmall = partsPerRank > 1 && !policy.mapTo.isAbove(policy.bindTo);
    mapParts = topology.parts(tooSmall ? Level.NODE : policy.mapTo);
    bindParts = topology.parts(policy.bindTo);
  }

  /** The seats of a host's ranks, in the order of the ranks. */
  static List<Seat> of(Topology topology, Policy policy, int ranks, String host) {
    Layout layout = new Layout(topology, policy);
    List<Seat> seats = new ArrayList<>();
    for (int i = 0; i < ranks; i++) {
      BitSet mapped = layout.nextPart(i);
      if (!layout.hasRoom(mapped) && !policy.overload) {
        throw LaunchException.usage(
            "%s: cannot bind %d ranks to %d %s each, mapped by %s: the job may use %d there;"
                    .formatted(
                        host,
                        ranks,
                        layout.partsPerRank,
                        policy.bindTo,
                        policy.mapTo,
                        layout.bindParts.size())
                + " run fewer ranks, or add --oversubscribe to let them share");
      }
      seats.add(new Seat(mapped, layout.take(mapped)));
    }
    return seats;
  }

  /** Goes round the parts, past those that are full, as some are early in a lopsided CPU set. */
  private BitSet nextPart(int index) {
    if (policy.mapping.ranksPerPart() > 0) {
      return mapParts.get(index / policy.mapping.ranksPerPart() % mapParts.size());
    }
    for (int tried = 0; tried < mapParts.size(); tried++) {
      BitSet part = mapParts.get(turn++ % mapParts.size());
      if (hasRoom(part)) {
        return part;
      }
    }
    return mapParts.get(turn++ % mapParts.size());
  }

  /** Larger parts are for sharing; only a core or a hardware thread is one rank's. */
  private boolean hasRoom(BitSet mapped) {
    return policy.bindTo.isAbove(Level.CORE)
        || bindParts.stream().filter(part -> part.intersects(mapped) && !isFull(part)).count()
            >= partsPerRank;
  }

  private boolean isFull(BitSet part) {
    return load(part) >= (policy.mapping.cpu() == Level.HWTHREAD ? part.cardinality() : 1);
  }

  private BitSet take(BitSet mapped) {
    List<BitSet> chosen =
        bindParts.stream()
            .filter(mapped::intersects)
            .sorted(Comparator.comparingInt(this::load))
            .limit(partsPerRank)
            .toList();
    BitSet bound = new BitSet();
    for (BitSet part : chosen) {
      ranksOn.merge(part, 1, Integer::sum);
      bound.or(part);
    }
    return bound;
  }

  private int load(BitSet part) {
    return ranksOn.getOrDefault(part, 0);
  }
}
