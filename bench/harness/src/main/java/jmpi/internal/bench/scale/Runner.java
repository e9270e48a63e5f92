package jmpi.internal.bench.scale;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.results.Experiment;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.bench.results.RunOutput;
import jmpi.internal.text.Text;

/** Makes one run of a point, and records all that says what it was. */
final class Runner {
  private static final Duration QUIET_SPELL = Duration.ofMillis(400);

  private final Path results;
  private final Consumer<String> warnings;
  private final Map<List<Object>, Map<Cluster.Host, Long>> placements = new HashMap<>();

  Runner(Path results, Consumer<String> warnings) {
    this.results = results;
    this.warnings = warnings;
  }

  /** What a run of this point would be now. */
  Experiment experiment(Plan.Entry entry) {
    Site site = entry.series().site();
    Map<Cluster.Host, Long> placement = placement(entry);
    Map<Fact, String> facts = new EnumMap<>(entry.job().facts());
    site.share().ifPresent(_ -> facts.merge(Fact.METHOD, ", under --profile", String::concat));
    if (entry.series().workload().startsItsOwnRanks()) {
      facts.put(Fact.JMPIRUN, site.cluster().get().settings());
    }
    facts.put(Fact.HOSTS, spaced(placement.keySet().stream().map(Cluster.Host::name)));
    facts.put(Fact.RANKS_PER_HOST, spaced(placement.values().stream().map(String::valueOf)));
    return site.cluster().get().experiment().with(facts);
  }

  /** {@code references} gives an earlier result for a size, to check this run's against. */
  Run run(Plan.Entry entry, int repetition, Function<String, Optional<String>> references) {
    Point point = entry.point();
    Site site = entry.series().site();
    Experiment experiment = experiment(entry);
    String name =
        Text.format(
            "%s %s %d ranks %s run %d",
            point.app(), point.mode(), point.ranks(), point.environment(), repetition);
    try (RunOutput output = RunOutput.beside(results, name, entry.job().command())) {
      Optional<CpuTimes> before = CpuTimes.now();
      Workload.Result result = entry.job().run(references.apply(experiment.get(Fact.SIZE)), output);
      Map<Measure, Double> measures = new HashMap<>(result.measures());
      measures.put(Measure.OTHER_LOAD, otherLoad(site.cluster().get(), before));
      if (site.share().isPresent()) {
        double percent = site.share().get().take();
        if (Double.isNaN(percent) && !Double.isNaN(result.seconds())) {
          warnings.accept(point.describe() + " left no profile here, so it has no share of MPI.");
        }
        measures.put(Measure.MPI_PERCENT, percent);
      }
      boolean oversubscribed =
          placement(entry).entrySet().stream().anyMatch(h -> h.getValue() > h.getKey().cores());
      Run.Details details = new Run.Details(oversubscribed, result.text(), output.name(), measures);
      return Run.timed(point, repetition, result.seconds(), experiment, details);
    }
  }

  private static double otherLoad(Cluster cluster, Optional<CpuTimes> beforeRun) {
    if (!cluster.isThisMachine()) {
      return Double.NaN;
    }
    Optional<CpuTimes> start = beforeRun;
    if (!cluster.image().isEmpty()) {
      // A container's ranks are not our descendants, so only the time after them can be judged.
      start = CpuTimes.now();
      LockSupport.parkNanos(QUIET_SPELL.toNanos());
    }
    return start.map(CpuTimes::otherLoadSince).orElse(Double.NaN);
  }

  private Map<Cluster.Host, Long> placement(Plan.Entry entry) {
    Cluster cluster = entry.series().site().cluster().get();
    int ranks = entry.point().ranks();
    return placements.computeIfAbsent(
        List.of(cluster.target(), ranks), _ -> cluster.ranksByHost(ranks));
  }

  private static String spaced(Stream<String> words) {
    return words.collect(Collectors.joining(" "));
  }
}
