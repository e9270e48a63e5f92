package jmpi.internal.bench.model;

import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.text.Text;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Times micro's patterns within the first host and between the hosts.
 *
 * @param seconds for each sample
 */
record Sampler(Cluster cluster, double seconds, Consumer<String> progress) {
  private static final Duration LIMIT = Duration.ofHours(2);

  static final double USUAL_SECONDS = 0.05;

  private static final double UNSTEADY = 1.3;

  /** The seconds before each pattern, for the JIT compiler, as a multiple of those of a sample. */
  private static final int WARM_UP_SAMPLES = 12;

  /** A collective may have a block for each rank, which must not outgrow a rank's heap. */
  private static final long MAX_BLOCKS_BYTES = 64 << 20;

  /** Each sample's least time over rounds, since whatever disturbs a job only slows it down. */
  List<Sample> fastest(List<Sample> wanted, int rounds) {
    Map<Sample, DoubleSummaryStatistics> times = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      progress.accept(Text.format("Timing messages, round %d of %d", round, rounds));
      for (Sample sample : time(wanted)) {
        times
            .computeIfAbsent(sample.taking(0), _ -> new DoubleSummaryStatistics())
            .accept(sample.microseconds());
      }
    }
    double spread =
        new Median()
            .evaluate(times.values().stream().mapToDouble(t -> t.getMax() / t.getMin()).toArray());
    if (spread > UNSTEADY) {
      progress.accept(
          Text.format(
              "This machine is unsteady: a typical sample's slowest round took %.1f times its"
                  + " fastest. The model is of the fastest, which more --repetitions find more surely.",
              spread));
    }
    return times.entrySet().stream()
        .map(each -> each.getKey().taking(each.getValue().getMin()))
        .toList();
  }

  /** The samples of a whole model, with no times yet. */
  List<Sample> plan(List<Sample.Pattern> patterns, List<Long> sizes) {
    List<Sample> samples = new ArrayList<>();
    for (Sample.Link link : Sample.Link.values()) {
      boolean oneHost = link == Sample.Link.HOST;
      int most = oneHost ? Math.max(cluster.hosts().getFirst().cores(), 2) : cluster.hosts().size();
      for (int ranks : counts(most)) {
        for (Sample.Pattern pattern : patterns) {
          if (!pattern.isLocal() || (oneHost && ranks == 2)) {
            sizesOf(pattern, ranks, sizes)
                .forEach(bytes -> samples.add(new Sample(link, pattern, ranks, bytes, 0)));
          }
        }
      }
    }
    return samples;
  }

  /** Times each sample once, in a job for each link and rank count. */
  List<Sample> time(List<Sample> wanted) {
    return wanted.stream()
        .collect(
            Collectors.groupingBy(
                s -> List.of(s.link(), s.ranks()), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(job -> sweep(job).stream())
        .toList();
  }

  /** The smallest job, the largest, and one between. */
  private static List<Integer> counts(int most) {
    return IntStream.of(2, most / 2, most)
        .filter(count -> count >= 2 && count <= most)
        .distinct()
        .boxed()
        .toList();
  }

  private List<Sample> sweep(List<Sample> wanted) {
    Sample.Link link = wanted.getFirst().link();
    int ranks = wanted.getFirst().ranks();
    boolean oneHost = link == Sample.Link.HOST;
    progress.accept(Text.format("  %d ranks on %s", ranks, oneHost ? "one host" : "a host each"));
    List<String> micro = new ArrayList<>(List.of("micro", "--seconds=" + Text.plain(seconds)));
    micro.add("--warm-up=" + Text.figure(Math.min(WARM_UP_SAMPLES * seconds, 600)));
    wanted.forEach(sample -> micro.add(sample.pattern().label() + "_" + sample.bytes()));
    List<String> options = List.of("-np", "" + ranks, "-ppn", oneHost ? "" + ranks : "1");
    Invocation job = new Invocation(cluster.jmpirun().command(options, micro), LIMIT);
    List<Sample> samples = new ArrayList<>();
    Figure.parse(job.linesOrFail("micro"))
        .forEach(
            (figure, microseconds) -> {
              Sample.Pattern pattern =
                  Sample.Pattern.valueOf(figure.operation().toUpperCase(Locale.ROOT));
              samples.add(new Sample(link, pattern, ranks, figure.bytes(), microseconds));
            });
    return samples;
  }

  private static Stream<Long> sizesOf(Sample.Pattern pattern, int ranks, List<Long> sizes) {
    if (pattern == Sample.Pattern.BARRIER) {
      return Stream.of(0L);
    }
    // Sums take whole doubles.
    return sizes.stream()
        .filter(
            bytes -> bytes % Double.BYTES == 0 || !(pattern.isCollective() || pattern.isLocal()))
        .filter(bytes -> bytes * ranks <= MAX_BLOCKS_BYTES || !pattern.isCollective());
  }
}
