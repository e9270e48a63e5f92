package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.results.Point;

/** A study's points, each with the job that measures it. */
record Plan(List<Entry> entries) {
  /** Room for a rank at a default size, its JVM included, and as much again to spare. */
  private static final double BYTES_PER_CORE = 1L << 30;

  record Entry(Point point, Workload.Job job) {}

  static Plan of(
      List<Workload> workloads,
      StudyOptions options,
      List<Integer> ranks,
      double scale,
      Site site) {
    List<Entry> entries = new ArrayList<>();
    for (Workload workload : workloads) {
      for (Mode mode : options.modes.isEmpty() ? workload.usualModes() : options.namedModes()) {
        for (int count : ranks) {
          double factor = mode == Mode.STRONG ? scale : scale * count / options.weakRanks;
          Point point =
              new Point(workload.name(), options.results.environment(), mode.label(), count);
          entries.add(new Entry(point, workload.job(mode, count, factor, site)));
        }
      }
    }
    return new Plan(entries);
  }

  /** One rank, then a quarter, a half and all of the cores. One core still gets two ranks. */
  static List<Integer> usualRanks(int cores) {
    return IntStream.of(1, cores / 4, cores / 2, Math.max(cores, 2))
        .filter(count -> count > 0)
        .distinct()
        .boxed()
        .toList();
  }

  /** What the default sizes, made for two rank counts, shrink by to fit the time and the memory. */
  static double usualScale(List<Cluster.Host> hosts, int rankCounts) {
    double leastMemory =
        hosts.stream()
            .mapToDouble(host -> (double) host.memoryBytes() / host.cores())
            .min()
            .orElseThrow();
    double scale = rankCounts > 2 ? 0.5 : 1;
    while (scale * BYTES_PER_CORE > leastMemory && scale > 1.0 / 16) {
      scale /= 2;
    }
    return scale;
  }
}
