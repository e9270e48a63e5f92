package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.ResultsWriter;
import jmpi.internal.bench.results.Run;

/** Makes the runs of a plan that the results file has no good row for yet. */
final class StudyRun {
  private final Plan plan;
  private final Cluster cluster;
  private final ResultsWriter writer;
  private final Optional<MpiShare> share;
  private final Consumer<String> progressLines;
  private final List<Run> runs;
  private final Map<Integer, Map<Cluster.Host, Long>> placements = new HashMap<>();

  private record Turn(Plan.Entry entry, int repetition) {}

  StudyRun(
      Plan plan,
      Cluster cluster,
      ResultsWriter writer,
      Optional<MpiShare> share,
      Consumer<String> progressLines) {
    this.share = share;
    this.plan = plan;
    this.cluster = cluster;
    this.writer = writer;
    this.progressLines = progressLines;
    this.runs = new ArrayList<>(writer.earlier());
  }

  /** Runs what is missing, and returns how many of those runs failed. */
  int complete(int repetitions) {
    plan.entries().forEach(this::refuseAnotherSize);
    List<Turn> turns = missing(repetitions);
    int total = plan.entries().size() * repetitions;
    if (turns.size() < total) {
      progressLines.accept(
          Text.format(
              "The file already holds %d of the %s.",
              total - turns.size(), Text.count(total, "run")));
    }
    Progress progress = new Progress();
    int failures = 0;
    for (int i = 0; i < turns.size(); i++) {
      long start = System.nanoTime();
      Run run = take(turns.get(i));
      writer.append(run);
      runs.add(run);
      failures += run.failed() ? 1 : 0;
      progress.record(run.point(), (System.nanoTime() - start) * 1e-9);
      List<Point> remaining = turns.stream().skip(i + 1L).map(turn -> turn.entry.point()).toList();
      progressLines.accept(
          Text.format(
              "[%d/%d] %s, repetition %d: %s%s",
              total - remaining.size(),
              total,
              run.point().describe(),
              run.repetition(),
              run.failed()
                  ? "FAILED, " + run.details().result()
                  : Text.format("%.3f s", run.seconds()),
              remaining.isEmpty() ? "" : "; about " + progress.timeLeft(remaining) + " left"));
    }
    return failures;
  }

  /** The file's runs of the plan's points, old and new. */
  List<Run> runsOfPlan() {
    Set<Point> points =
        plan.entries().stream().map(entry -> entry.point().key()).collect(Collectors.toSet());
    return runs.stream().filter(run -> points.contains(run.point().key())).toList();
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
      for (Plan.Entry entry : plan.entries()) {
        if (!done.getOrDefault(entry.point().key(), Set.of()).contains(repetition)) {
          turns.add(new Turn(entry, repetition));
        }
      }
    }
    return turns;
  }

  private void refuseAnotherSize(Plan.Entry entry) {
    for (Run run : runs) {
      String size = run.details().size();
      if (!run.failed()
          && run.point().key().equals(entry.point().key())
          && !size.equals(Text.oneLine(entry.job().size()))) {
        throw BenchException.badInput(
            "the results file has %s with the size '%s', not '%s'; use another --out or --environment",
            entry.point().describe(), size, entry.job().size());
      }
    }
  }

  private Run take(Turn turn) {
    Point point = turn.entry.point();
    Workload.Job job = turn.entry.job();
    Map<Cluster.Host, Long> placement =
        placements.computeIfAbsent(point.ranks(), cluster::ranksByHost);
    Optional<String> reference =
        runs.stream()
            .filter(run -> !run.failed() && run.point().app().equalsIgnoreCase(point.app()))
            .map(Run::details)
            .filter(details -> details.size().equals(job.size()) && !details.result().isEmpty())
            .map(Run.Details::result)
            .findFirst();
    Workload.Result result = job.run(reference);
    Run.Details details =
        new Run.Details(
            job.size(),
            placement.entrySet().stream().anyMatch(host -> host.getValue() > host.getKey().cores()),
            String.join(" ", placement.keySet().stream().map(Cluster.Host::name).toList()),
            result.text(),
            cluster.platform());
    Run run = Run.timed(point, turn.repetition, result.seconds(), details);
    double mpiPercent = share.map(MpiShare::take).orElse(Double.NaN);
    if (share.isPresent() && !run.failed() && Double.isNaN(mpiPercent)) {
      progressLines.accept(point.describe() + " left no profile here, so it has no share of MPI.");
    }
    return run.failed() ? run : run.withMpiPercent(mpiPercent);
  }
}
