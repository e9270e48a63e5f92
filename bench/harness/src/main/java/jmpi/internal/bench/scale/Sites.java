package jmpi.internal.bench.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Jmpirun;
import jmpi.internal.bench.launch.Scratch;
import jmpi.internal.bench.launch.Target;

/** Makes a study's sites. Those with the same target share one survey of its hosts. */
final class Sites implements AutoCloseable {
  private final StudyOptions options;
  private final boolean dryRun;
  private final Consumer<String> notices;
  private final Scratch scratch = new Scratch();
  private final Path empty = Files.createDirectory(scratch.folder().resolve("empty"));
  private final Map<Target, Cluster> clusters = new HashMap<>();

  Sites(StudyOptions options, boolean dryRun, Consumer<String> notices) throws IOException {
    this.options = options;
    this.dryRun = dryRun;
    this.notices = notices;
  }

  Site of(Environment environment) {
    Target target = environment.target();
    // With that cache, the first run, the one that records and the later ones would all differ.
    Jmpirun jmpirun = target.jmpirun(notices).with(List.of("-x", "JMPI_PROGRAM_CACHE=off"));
    Optional<MpiShare> share =
        Optional.of(new MpiShare(scratch.folder().resolve("profile")))
            .filter(_ -> options.communication && !dryRun);
    return new Site(
        environment,
        share.map(each -> each.profiling(jmpirun)).orElse(jmpirun),
        () -> cluster(target),
        Optional.of(empty).filter(_ -> !dryRun && cluster(target).isThisMachine()),
        share,
        Duration.ofSeconds(options.timeout));
  }

  Cluster cluster(Target target) {
    return clusters.computeIfAbsent(target, _ -> Cluster.survey(target, notices));
  }

  @Override
  public void close() {
    scratch.close();
  }
}
