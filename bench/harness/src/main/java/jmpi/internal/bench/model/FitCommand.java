package jmpi.internal.bench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.LaunchOptions;
import jmpi.internal.bench.model.Sample.Link;
import jmpi.internal.bench.model.Sample.Pattern;
import jmpi.internal.bench.output.OutputOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jmpibench model fit}. */
@Command(
    name = "fit",
    description =
        "Time the patterns unless the model's file is there already, and print their fit.")
final class FitCommand extends Subcommand {
  private static final Duration LIMIT = Duration.ofHours(2);

  /** The seconds before each pattern, for the JIT compiler, as a multiple of those of a sample. */
  private static final int WARM_UP_SAMPLES = 8;

  @Mixin ModelOption model = new ModelOption();

  @Option(names = "--again", description = "Measure anew, and replace the model's file.")
  boolean again;

  @Option(
      names = "--sizes",
      paramLabel = "MIN:MAX[:FACTOR]",
      description = "The message sizes (default: 8:8M:2).")
  String sizes = "8:8M";

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Time for each sample (default: 0.15).")
  double seconds = 0.15;

  @Mixin LaunchOptions launch = new LaunchOptions();
  @Mixin OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException {
    BenchException.requireRange("--seconds", seconds, 0.001, 60);
    if (Files.exists(model.file)) {
      // Reading first also keeps --again from replacing a file of another kind.
      SampleFile.read(model.file);
    }
    if (again || !Files.exists(model.file)) {
      SampleFile measured = measure(Cluster.survey(launch.target(), this::tell));
      measured.write(model.file);
      tell("The samples are in " + model.file + ".");
    } else {
      tell("Fitting the samples in " + model.file + "; --again measures anew.");
    }
    output.protect(List.of(model.file));
    output.write(FitReport.of(model.load()), commandLine());
    return 0;
  }

  private SampleFile measure(Cluster cluster) {
    List<Sample> samples = new ArrayList<>();
    int cores = cluster.hosts().getFirst().cores();
    for (int ranks : counts(Math.max(cores, 2))) {
      String count = Integer.toString(ranks);
      samples.addAll(sweep(cluster, Link.HOST, ranks, List.of("-np", count, "-ppn", count)));
    }
    for (int ranks : counts(cluster.hosts().size())) {
      samples.addAll(
          sweep(
              cluster, Link.NETWORK, ranks, List.of("-np", Integer.toString(ranks), "-ppn", "1")));
    }
    return new SampleFile(samples, cores);
  }

  /** The smallest job, the largest, and one between. */
  private static List<Integer> counts(int most) {
    return IntStream.of(2, most / 2, most)
        .filter(count -> count >= 2 && count <= most)
        .distinct()
        .boxed()
        .toList();
  }

  private List<Sample> sweep(Cluster cluster, Link link, int ranks, List<String> options) {
    tell(
        Text.format(
            "Timing %d ranks %s", ranks, link == Link.HOST ? "on one host" : "on a host each"));
    List<String> micro =
        new ArrayList<>(List.of("micro", "--seconds=" + seconds, "--sizes=" + sizes));
    micro.add("--warm-up=" + WARM_UP_SAMPLES * seconds);
    for (Pattern pattern : Pattern.values()) {
      if (!pattern.isLocal() || (link == Link.HOST && ranks == 2)) {
        micro.add(Text.lower(pattern.name()));
      }
    }
    Map<Figure, Double> figures =
        Figure.parse(
            new Invocation(cluster.jmpirun().command(options, micro), LIMIT).linesOrFail("micro"));
    List<Sample> samples = new ArrayList<>();
    figures.forEach(
        (figure, microseconds) -> {
          Pattern pattern = Pattern.valueOf(figure.operation().toUpperCase(Locale.ROOT));
          samples.add(new Sample(link, pattern, ranks, figure.bytes(), microseconds));
        });
    return samples;
  }
}
