package jmpi.internal.bench.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.text.Text;

/**
 * Validation on a machine whose speed drifts. The model's samples that lie next to the program's
 * messages are timed anew before and after each run. A run is predicted from those before it, and
 * counts if those after it predict the same, since the machine has then not changed in between.
 *
 * @param costs the seconds of a unit of each kind of work
 */
record Alternation(Trials trials, Map<String, Double> costs) {
  /** Two predictions within this factor are of the same machine. */
  private static final double STEADY = 1.1;

  private static final int TRIES_PER_REPETITION = 3;

  private record Run(Demand predicted, Trials.Times measured, boolean steady) {}

  /** For each size, the steady run whose error is the median; of two, the worse. */
  Map<Demand, Trials.Times> measure(List<Demand> demands, int repetitions) throws IOException {
    Map<Demand, Trials.Times> medians = new LinkedHashMap<>();
    for (Demand demand : demands) {
      List<Run> runs = runs(demand, repetitions);
      List<Run> steady = runs.stream().filter(Run::steady).toList();
      trials
          .progress()
          .accept(
              Text.format(
                  "Size %d: the machine was steady around %d of %s",
                  demand.size(), steady.size(), Text.count(runs.size(), "run")));
      Run median = median(steady.isEmpty() ? runs : steady);
      double slowest = runs.stream().mapToDouble(run -> run.measured.total()).max().orElseThrow();
      medians.put(
          median.predicted,
          new Trials.Times(median.measured.total(), median.measured.byKind(), slowest));
    }
    return medians;
  }

  private List<Run> runs(Demand demand, int repetitions) throws IOException {
    Trials quiet = new Trials(trials.program(), trials.machine(), trials.cluster(), _ -> {});
    List<Run> runs = new ArrayList<>();
    Demand before = predictNow(demand);
    while (runs.stream().filter(Run::steady).count() < repetitions
        && runs.size() < TRIES_PER_REPETITION * repetitions) {
      Trials.Times measured = quiet.measure(List.of(demand), 1).values().iterator().next();
      Demand after = predictNow(demand);
      double drift = Math.abs(Math.log(after.seconds(costs) / before.seconds(costs)));
      runs.add(new Run(before, measured, drift <= Math.log(STEADY)));
      before = after;
    }
    return runs;
  }

  private Demand predictNow(Demand demand) {
    Machine machine = trials.machine();
    List<Sample> nearest =
        trials.program().phases().stream()
            .flatMap(phase -> phase.nearestSamples(machine, demand.size(), demand.ranks()).stream())
            .distinct()
            .sorted(Comparator.comparing(Sample::pattern).thenComparingLong(Sample::bytes))
            .toList();
    List<Sample> timed =
        new Sampler(trials.cluster(), Sampler.USUAL_SECONDS, _ -> {}).time(nearest);
    return new Trials(trials.program(), machine.asOf(timed), trials.cluster(), _ -> {})
        .demand(demand.size(), demand.ranks());
  }

  private Run median(List<Run> runs) {
    List<Run> sorted = runs.stream().sorted(Comparator.comparingDouble(this::error)).toList();
    Run low = sorted.get((sorted.size() - 1) / 2);
    Run high = sorted.get(sorted.size() / 2);
    return Math.abs(error(low)) > Math.abs(error(high)) ? low : high;
  }

  private double error(Run run) {
    return run.predicted.seconds(costs) / run.measured.total() - 1;
  }
}
