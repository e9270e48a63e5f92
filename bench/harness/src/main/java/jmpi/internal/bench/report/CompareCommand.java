package jmpi.internal.bench.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.bench.results.Run;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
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

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "The results to hold against them (default: BASE's second environment).")
  @Nullable Path otherFile;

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

  private record Sides(List<Run> base, List<Run> other) {}

  private record Score(String subject, double relative) {}

  @Override
  public Integer call() {
    Ranges.require("--threshold", threshold, -1_000_000, 1_000_000);
    output.protect(List.of(baseFile, otherFile == null ? baseFile : otherFile));
    List<String> warnings = new ArrayList<>();
    Sides sides = sides(warnings);
    List<Summary> base = Summary.of(sides.base);
    List<Summary> other = Summary.of(sides.other);
    Series.requireOneExperimentEach(base);
    Series.requireOneExperimentEach(other);
    Comparison comparison = Comparison.of(base, other);
    warnings.addAll(comparison.warnings());
    List<String> notes =
        Conditions.of(Stream.concat(sides.base.stream(), sides.other.stream()).toList());
    output.write(
        new ComparisonReport(comparison, threshold).document(notes, warnings), commandLine());

    List<String> broken = Comparison.broken(base, other);
    if (!broken.isEmpty()) {
      throw CommandException.failed("ran in BASE, but only failed in OTHER: %s", Text.list(broken));
    }
    // The margin keeps a result that is exactly at the threshold from failing by rounding.
    List<String> under =
        scores(comparison)
            .filter(score -> score.relative < threshold - 1e-9)
            .map(score -> Text.format("%s (%.1f%%)", score.subject, score.relative))
            .toList();
    if (!under.isEmpty()) {
      throw CommandException.failed(
          "under the threshold of %s%%: %s", Text.plain(threshold), Text.list(under));
    }
    return 0;
  }

  private Stream<Score> scores(Comparison comparison) {
    return switch (judge) {
      case OVERALL ->
          Stream.of(new Score("the overall mean", comparison.overall().relative().value()));
      case APP ->
          comparison.byApplication().stream().map(m -> new Score(m.app(), m.relative().value()));
      case POINT ->
          comparison.pairs().stream()
              .map(p -> new Score(p.point().describe(), p.relative().value()));
    };
  }

  private Sides sides(List<String> warnings) {
    List<Run> runs = ReportCommand.runsOf(baseFile, warnings);
    if (otherFile != null) {
      List<Run> others = ReportCommand.runsOf(otherFile, warnings);
      return new Sides(
          select(baseFile, runs, baseEnvironment, "--base-environment"),
          select(otherFile, others, otherEnvironment, "--other-environment"));
    }
    List<Run> notOther = without(runs, otherEnvironment);
    String first = notOther.isEmpty() ? "" : notOther.getFirst().point().environment();
    String baseLabel = baseEnvironment == null ? first : baseEnvironment;
    List<Run> rest = without(runs, baseLabel);
    if (rest.isEmpty() || notOther.isEmpty()) {
      throw CommandException.badInput("%s has one environment; name a second file", baseFile);
    }
    return new Sides(
        select(baseFile, runs, baseLabel, "--base-environment"),
        select(baseFile, rest, otherEnvironment, "--other-environment"));
  }

  private static List<Run> without(List<Run> runs, @Nullable String environment) {
    return runs.stream().filter(run -> environment == null || !isIn(run, environment)).toList();
  }

  private static boolean isIn(Run run, String environment) {
    return Text.key(run.point().environment()).equals(Text.key(Text.oneLine(environment)));
  }

  private static List<Run> select(
      Path file, List<Run> runs, @Nullable String environment, String option) {
    String label = environment == null ? runs.getFirst().point().environment() : environment;
    List<Run> chosen = runs.stream().filter(run -> isIn(run, label)).toList();
    if (chosen.isEmpty() || (environment == null && chosen.size() < runs.size())) {
      List<String> present =
          runs.stream().map(run -> run.point().environment()).distinct().toList();
      throw CommandException.badInput(
          "choose one of the environments in %s with %s: %s", file, option, Text.list(present));
    }
    return chosen;
  }
}
