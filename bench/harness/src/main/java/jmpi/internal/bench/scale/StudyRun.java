package jmpi.internal.bench.scale;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import jmpi.internal.bench.results.Experiment;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.ResultsWriter;
import jmpi.internal.bench.results.Run;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Makes the runs of a plan that the results file has no good row for yet. */
final class StudyRun {
  private final Plan plan;
  private final ResultsWriter writer;
  private final Runner runner;
  private final Consumer<String> progressLines;
  private final List<Run> runs = new ArrayList<>();

  /** The first good result of each application and size. */
  private final Map<List<String>, String> references = new HashMap<>();

  private record Turn(Plan.Entry entry, int repetition) {}

  StudyRun(Plan plan, Path file, ResultsWriter writer, Consumer<String> progressLines) {
    this.plan = plan;
    this.writer = writer;
    this.runner = new Runner(file, progressLines);
    this.progressLines = progressLines;
    writer.earlier().forEach(this::remember);
  }

  /** Runs what is missing, and returns how many of those runs failed. */
  int complete(int repetitions) {
    refuseAnotherExperiment();
    List<Turn> turns = missing(repetitions);
    int total = plan.entries().size() * repetitions;
    int done = total - turns.size();
    if (done > 0) {
      progressLines.accept(
          Text.format("The file already holds %d of the %s.", done, Text.count(total, "run")));
    }
    if (turns.stream().map(turn -> turn.entry.series()).anyMatch(StudyRun::warmsUp)) {
      progressLines.accept(
          "Each miniapp warms up in the same JVMs before it is timed; --cold times their start too.");
    }
    Progress progress = new Progress(turns.stream().map(turn -> turn.entry.point()).toList());
    Function<Point, String> naming = plan.naming();
    Map<Point, String> checksums = new HashMap<>();
    turns.forEach(turn -> checksums.computeIfAbsent(turn.entry.point(), _ -> checksum(turn)));
    int failures = 0;
    for (Turn turn : turns) {
      long start = System.nanoTime();
      Point point = turn.entry.point();
      if (!checksum(turn).equals(checksums.get(point))) {
        throw CommandException.badInput(
            "the program of %s has changed during the study; the runs so far are kept",
            point.describe());
      }
      Run run =
          runner.run(
              turn.entry,
              turn.repetition,
              size -> Optional.ofNullable(references.get(problem(point, size))));
      writer.append(run);
      remember(run);
      failures += run.failed() ? 1 : 0;
      progress.record(point, (System.nanoTime() - start) * 1e-9);
      done++;
      progressLines.accept(
          Text.format(
              "[%d/%d] %s, repetition %d: %s%s",
              done,
              total,
              naming.apply(point),
              run.repetition(),
              run.failed()
                  ? "FAILED, " + run.details().result()
                  : Text.format("%.3f s", run.seconds()),
              done == total ? "" : "; about " + progress.timeLeft() + " left"));
    }
    return failures;
  }

  /** The file's runs of the plan's points, old and new. */
  List<Run> runsOfPlan() {
    Set<Point> points =
        plan.entries().stream().map(entry -> entry.point().key()).collect(Collectors.toSet());
    return runs.stream().filter(run -> points.contains(run.point().key())).toList();
  }

  private static String checksum(Turn turn) {
    return turn.entry.job().facts().getOrDefault(Fact.CHECKSUM, "");
  }

  private static boolean warmsUp(Plan.Series series) {
    return series.workload() instanceof MiniappWorkload && !series.site().environment().cold();
  }

  private void remember(Run run) {
    runs.add(run);
    if (!run.failed() && !run.details().result().isEmpty()) {
      references.putIfAbsent(problem(run.point(), run.fact(Fact.SIZE)), run.details().result());
    }
  }

  private static List<String> problem(Point point, String size) {
    return List.of(Text.key(point.app()), size);
  }

  /** Every point is run once before any is repeated, so that a slow spell harms none in full. */
  private List<Turn> missing(int repetitions) {
    Map<Point, Set<Integer>> done =
        runs.stream()
            .filter(run -> !run.failed())
            .collect(
                Collectors.groupingBy(
                    run -> run.point().key(),
                    Collectors.mapping(Run::repetition, Collectors.toSet())));
    List<Turn> turns = new ArrayList<>();
    for (int repetition = 1; repetition <= repetitions; repetition++) {
      for (Plan.Entry entry : plan.inOrderOf(repetition)) {
        if (!done.getOrDefault(entry.point().key(), Set.of()).contains(repetition)) {
          turns.add(new Turn(entry, repetition));
        }
      }
    }
    return turns;
  }

  /** Speedups are taken across a series, so its rank counts that are not planned now count too. */
  private void refuseAnotherExperiment() {
    Map<Point, Plan.Series> planned = new HashMap<>();
    plan.entries().forEach(entry -> planned.put(entry.point().series(), entry.series()));
    Map<Point, Experiment> experiments = new HashMap<>();
    for (Run run : runs) {
      Plan.Series series = planned.get(run.point().series());
      if (series == null || run.failed()) {
        continue;
      }
      Experiment now =
          experiments.computeIfAbsent(
              run.point().key(), point -> runner.experiment(series.at(point.ranks())));
      Optional<String> difference =
          run.fact(Fact.COMMAND).isEmpty()
              ? Optional.of("no record of its command, as in format 1")
              : run.experiment().difference(now, List.of(Fact.values()));
      if (difference.isPresent()) {
        throw CommandException.badInput(
            "the results file has %s with %s; use another --out or --environment",
            run.point().describe(), difference.get());
      }
    }
  }
}
