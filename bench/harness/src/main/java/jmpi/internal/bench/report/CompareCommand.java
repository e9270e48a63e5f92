package jmpi.internal.bench.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.bench.results.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench compare}. */
@Command(
    name = "compare",
    description = "Give one environment's performance relative to another's.")
public final class CompareCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "BASE", description = "The results that count as 100%%.")
  Path baseFile = Path.of("");

  @Parameters(index = "1", paramLabel = "OTHER", description = "The results to hold against them.")
  Path otherFile = Path.of("");

  @Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "Exit with status 1 under this relative performance (default: 70).")
  double threshold = 70;

  @Option(
      names = "--judge",
      paramLabel = "WHAT",
      description =
          "What must reach the threshold: overall (the mean of all points; the default), app (each"
              + " application's mean) or point (every point).")
  Judge judge = Judge.OVERALL;

  @Option(
      names = "--base-environment",
      paramLabel = "LABEL",
      description = "Which of BASE's environments to use, if it has several.")
  @Nullable String baseEnvironment;

  @Option(
      names = "--other-environment",
      paramLabel = "LABEL",
      description = "Which of OTHER's environments to use, if it has several.")
  @Nullable String otherEnvironment;

  @Mixin OutputOptions output = new OutputOptions();

  enum Judge {
    OVERALL,
    APP,
    POINT
  }

  private record Score(String subject, double relative) {}

  @Override
  public Integer call() throws IOException {
    BenchException.requireRange("--threshold", threshold, -1_000_000, 1_000_000);
    output.protect(List.of(baseFile, otherFile));
    List<String> warnings = new ArrayList<>();
    List<Run> base = select(baseFile, baseEnvironment, "--base-environment", warnings);
    List<Run> other = select(otherFile, otherEnvironment, "--other-environment", warnings);
    Comparison comparison = Comparison.of(Summary.of(base), Summary.of(other));
    warnings.addAll(comparison.warnings());
    List<String> notes = Report.platforms(Stream.concat(base.stream(), other.stream()).toList());
    output.write(
        new ComparisonReport(comparison, threshold).document(notes, warnings), commandLine());

    List<String> broken = Comparison.broken(Summary.of(base), Summary.of(other));
    if (!broken.isEmpty()) {
      throw BenchException.failed("ran in BASE, but only failed in OTHER: %s", Text.list(broken));
    }
    // The margin keeps a result that is exactly at the threshold from failing by rounding.
    List<String> under =
        scores(comparison)
            .filter(score -> score.relative < threshold - 1e-9)
            .map(score -> Text.format("%s (%.1f%%)", score.subject, score.relative))
            .toList();
    if (!under.isEmpty()) {
      throw BenchException.failed(
          "under the threshold of %s%%: %s", Text.plain(threshold), Text.list(under));
    }
    return 0;
  }

  private Stream<Score> scores(Comparison comparison) {
    return switch (judge) {
      case OVERALL -> Stream.of(new Score("the overall mean", comparison.overall().relative()));
      case APP -> comparison.byApplication().stream().map(m -> new Score(m.app(), m.relative()));
      case POINT ->
          comparison.pairs().stream().map(p -> new Score(p.point().describe(), p.relative()));
    };
  }

  private static List<Run> select(
      Path file, @Nullable String environment, String option, List<String> warnings) {
    List<Run> runs = ReportCommand.runsOf(file, warnings);
    List<String> present =
        runs.stream().map(run -> run.point().key().environment()).distinct().toList();
    if (environment == null ? present.size() > 1 : !present.contains(Text.lower(environment))) {
      throw BenchException.badInput(
          "choose one of the environments in %s with %s: %s", file, option, Text.list(present));
    }
    return runs.stream()
        .filter(
            run -> environment == null || run.point().environment().equalsIgnoreCase(environment))
        .toList();
  }
}
