package jmpi.internal.bench.model;

import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jmpi.internal.schedule.HostLayout;

/**
 * One operation's measured times over its simulated ones, on one kind of link. It holds what the
 * schedule does not show: a transport's shortcuts, and the state in which buffers are found.
 */
final class Correction {
  private final Operation operation;
  private final Machine machine;
  private final Sample.Link link;

  /** Microseconds by rank count and bytes. */
  private final NavigableMap<Integer, NavigableMap<Long, Double>> measured = new TreeMap<>();

  Correction(Operation operation, Machine machine, List<Sample> samples) {
    this.operation = operation;
    this.machine = machine;
    this.link = samples.getFirst().link();
    for (Sample sample : samples) {
      measured
          .computeIfAbsent(sample.ranks(), _ -> new TreeMap<>())
          .put(sample.bytes(), sample.microseconds());
    }
  }

  /** The factor at the nearest rank count. Past the measured sizes, that of the last one holds. */
  double factor(int ranks, long bytes) {
    Map.Entry<Integer, NavigableMap<Long, Double>> nearest =
        Collections.min(
            measured.entrySet(),
            Comparator.comparingDouble(each -> Math.abs(Math.log((double) each.getKey() / ranks))));
    NavigableMap<Long, Double> sizes = nearest.getValue();
    long size = Math.clamp(bytes, sizes.firstKey(), sizes.lastKey());
    Map.Entry<Long, Double> below = Objects.requireNonNull(sizes.floorEntry(size));
    Map.Entry<Long, Double> above = Objects.requireNonNull(sizes.ceilingEntry(size));
    double share = (double) (size - below.getKey()) / Math.max(1, above.getKey() - below.getKey());
    double microseconds = below.getValue() + share * (above.getValue() - below.getValue());
    double simulated = simulated(nearest.getKey(), size);
    return simulated > 0 ? microseconds * 1e-6 / simulated : 1;
  }

  /** The factors of all samples. */
  DoubleSummaryStatistics factors() {
    DoubleSummaryStatistics factors = new DoubleSummaryStatistics();
    measured.forEach(
        (ranks, sizes) -> sizes.keySet().forEach(size -> factors.accept(factor(ranks, size))));
    return factors;
  }

  private double simulated(int ranks, long bytes) {
    if (ranks > operation.mostRanks()) {
      return 0;
    }
    int[] hosts =
        IntStream.range(0, ranks).map(rank -> link == Sample.Link.HOST ? 0 : rank).toArray();
    return operation.simulated(machine, new HostLayout(hosts, false), bytes);
  }
}
