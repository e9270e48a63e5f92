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
 * One collective's measured times over its simulated ones, on one kind of link. It holds what the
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

  /** The factor at the nearest rank count, between those of the two nearest sizes. */
  double factor(int ranks, long bytes) {
    Map.Entry<Integer, NavigableMap<Long, Double>> nearest =
        Collections.min(
            measured.entrySet(),
            Comparator.comparingDouble(each -> Math.abs(Math.log((double) each.getKey() / ranks))));
    NavigableMap<Long, Double> sizes = nearest.getValue();
    Map.Entry<Long, Double> below =
        Objects.requireNonNullElse(sizes.floorEntry(bytes), sizes.firstEntry());
    Map.Entry<Long, Double> above =
        Objects.requireNonNullElse(sizes.ceilingEntry(bytes), sizes.lastEntry());
    double share = (double) (bytes - below.getKey()) / Math.max(1, above.getKey() - below.getKey());
    double low = factorAt(nearest.getKey(), below);
    return low + share * (factorAt(nearest.getKey(), above) - low);
  }

  /** The factors of all samples. */
  DoubleSummaryStatistics factors() {
    DoubleSummaryStatistics factors = new DoubleSummaryStatistics();
    measured.forEach(
        (ranks, sizes) -> sizes.entrySet().forEach(size -> factors.accept(factorAt(ranks, size))));
    return factors;
  }

  private double factorAt(int ranks, Map.Entry<Long, Double> sample) {
    if (ranks > operation.mostRanks()) {
      return 1;
    }
    int[] hosts =
        IntStream.range(0, ranks).map(rank -> link == Sample.Link.HOST ? 0 : rank).toArray();
    double simulated = operation.simulated(machine, new HostLayout(hosts, false), sample.getKey());
    return simulated > 0 ? sample.getValue() * 1e-6 / simulated : 1;
  }
}
