package jmpi.internal.bench.scale;

import java.util.List;
import java.util.stream.IntStream;
import jmpi.internal.bench.launch.Cluster;

/**
 * The rank counts and sizes that suit some hosts.
 *
 * @param cores the most ranks that can have a core each
 * @param bytesPerHost the least that any host has, and likewise for a core
 */
record MachineFit(int cores, double bytesPerHost, double bytesPerCore) {
  /** Room for a rank at a default size, its JVM included, and as much again to spare. */
  private static final double BYTES_PER_SIZE = 1L << 30;

  private static final double LEAST_SCALE = 1.0 / 16;
  private static final double MOST_SCALE = 16;

  /** Environments are compared point by point, so the smallest sets the sizes of all. */
  static MachineFit of(List<Cluster> clusters) {
    List<Cluster.Host> hosts = clusters.stream().flatMap(each -> each.hosts().stream()).toList();
    return new MachineFit(
        clusters.stream().mapToInt(Cluster::capacity).min().orElseThrow(),
        hosts.stream().mapToDouble(Cluster.Host::memoryBytes).min().orElseThrow(),
        hosts.stream().mapToDouble(h -> (double) h.memoryBytes() / h.cores()).min().orElseThrow());
  }

  /** One rank, then a quarter, a half and all of the cores. One core still gets two ranks. */
  List<Integer> rankCounts() {
    return IntStream.of(1, cores / 4, cores / 2, Math.max(cores, 2))
        .filter(count -> count > 0)
        .distinct()
        .boxed()
        .toList();
  }

  /**
   * A power of two for the default sizes, which are made for two cores. A strong problem grows as
   * the root of the cores: between a one-rank run that takes ever longer, and a share of all ranks
   * that is too short to time.
   */
  double scale(Mode mode) {
    double wanted = mode == Mode.STRONG ? Math.sqrt(Math.max(cores, 2) / 2.0) : 1;
    double room = (mode == Mode.STRONG ? bytesPerHost / 2 : bytesPerCore) / BYTES_PER_SIZE;
    return Math.scalb(
        1.0, Math.getExponent(Math.clamp(Math.min(wanted, room), LEAST_SCALE, MOST_SCALE)));
  }
}
