package jmpi.internal.bench.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Text;

/**
 * Validation on a machine whose speed drifts. Each repetition first times anew the model's samples
 * that lie next to the program's messages, and is predicted from those.
 *
 * @param costs the seconds of a unit of each kind of work
 */
record Alternation(Trials trials, Map<String, Double> costs) {
  private record Pair(Demand predicted, Trials.Times measured) {}

  /** For each size, the repetition whose error is the median; of two, the worse. */
  Map<Demand, Trials.Times> measure(List<Demand> demands, int repetitions) throws IOException {
    Machine machine = trials.machine();
    List<Sample> nearest =
        demands.stream()
            .flatMap(
                d ->
                    trials.program().phases().stream()
                        .flatMap(
                            phase -> phase.nearestSamples(machine, d.size(), d.ranks()).stream()))
            .distinct()
            .sorted(Comparator.comparing(Sample::pattern).thenComparingLong(Sample::bytes))
            .toList();
    Sampler sampler = new Sampler(trials.cluster(), Sampler.USUAL_SECONDS, _ -> {});
    Map<Long, List<Pair>> pairs = new LinkedHashMap<>();
    for (int repetition = 1; repetition <= repetitions; repetition++) {
      trials
          .progress()
          .accept(
              Text.format("Timing samples and runs, repetition %d of %d", repetition, repetitions));
      Trials now =
          new Trials(
              trials.program(), machine.asOf(sampler.time(nearest)), trials.cluster(), _ -> {});
      now.measure(demands.stream().map(d -> now.demand(d.size(), d.ranks())).toList(), 1)
          .forEach(
              (demand, times) ->
                  pairs
                      .computeIfAbsent(demand.size(), _ -> new ArrayList<>())
                      .add(new Pair(demand, times)));
    }
    Map<Demand, Trials.Times> medians = new LinkedHashMap<>();
    for (List<Pair> ofSize : pairs.values()) {
      Pair median = median(ofSize);
      double slowest =
          ofSize.stream().mapToDouble(pair -> pair.measured.total()).max().orElseThrow();
      medians.put(
          median.predicted,
          new Trials.Times(median.measured.total(), median.measured.byKind(), slowest));
    }
    return medians;
  }

  private Pair median(List<Pair> pairs) {
    List<Pair> sorted = pairs.stream().sorted(Comparator.comparingDouble(this::error)).toList();
    Pair low = sorted.get((sorted.size() - 1) / 2);
    Pair high = sorted.get(sorted.size() / 2);
    return Math.abs(error(low)) > Math.abs(error(high)) ? low : high;
  }

  private double error(Pair pair) {
    return pair.predicted.seconds(costs) / pair.measured.total() - 1;
  }
}
