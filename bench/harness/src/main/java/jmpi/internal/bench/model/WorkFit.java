package jmpi.internal.bench.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * The seconds of a unit of each kind of work that make some runs' relative errors least. A kind
 * with a timer is fitted to that timer, and the others together to the time that is left.
 */
final class WorkFit {
  private WorkFit() {}

  /** Refuses runs that are too few to tell the kinds with no timer apart. */
  static void requireEnough(Program program, List<Demand> demands) {
    List<String> untimed = untimed(program, demands);
    if (demands.size() < untimed.size()) {
      throw CommandException.badInput(
          "%s have no pattern of their own, so telling them apart takes %d sizes to fit",
          Text.list(untimed), untimed.size());
    }
  }

  static Map<String, Double> of(Program program, Map<Demand, Trials.Times> runs) {
    Map<String, Double> costs = new LinkedHashMap<>();
    List<String> timed = new ArrayList<>();
    for (Kind kind : program.kinds()) {
      String name = kind.name();
      if (kind.timer().isPresent()) {
        timed.add(name);
        costs.putAll(
            solve(
                List.of(name),
                runs,
                (demand, times) ->
                    times.byKind().getOrDefault(name, 0.0) - demand.messageSeconds(name)));
      }
    }
    costs.putAll(
        solve(
            untimed(program, runs.keySet()),
            runs,
            (demand, times) ->
                times.total()
                    - demand.communication()
                    - timed.stream()
                        .mapToDouble(
                            kind ->
                                times.byKind().getOrDefault(kind, 0.0)
                                    - demand.messageSeconds(kind))
                        .sum()));
    return costs;
  }

  private static List<String> untimed(Program program, Collection<Demand> demands) {
    return program.kinds().stream()
        .filter(kind -> kind.timer().isEmpty())
        .map(Kind::name)
        .filter(kind -> demands.stream().anyMatch(demand -> demand.units(kind) > 0))
        .toList();
  }

  private static Map<String, Double> solve(
      List<String> kinds,
      Map<Demand, Trials.Times> runs,
      ToDoubleBiFunction<Demand, Trials.Times> seconds) {
    Map<String, Double> costs = new LinkedHashMap<>();
    if (kinds.isEmpty()) {
      return costs;
    }
    double[][] rows =
        runs.entrySet().stream()
            .map(
                run ->
                    kinds.stream()
                        .mapToDouble(kind -> run.getKey().units(kind) / run.getValue().total())
                        .toArray())
            .toArray(double[][]::new);
    double[] targets =
        runs.entrySet().stream()
            .mapToDouble(
                run -> seconds.applyAsDouble(run.getKey(), run.getValue()) / run.getValue().total())
            .toArray();
    double[] solution = LeastSquares.nonNegative(rows, targets);
    for (int i = 0; i < solution.length; i++) {
      costs.put(kinds.get(i), solution[i]);
    }
    return costs;
  }
}
