package jmpi.internal.bench.model;

import java.util.List;
import java.util.Map;

/**
 * What a program asks of one rank at one size and rank count, by kind of work.
 *
 * @param units of work, times the ranks that share a core
 */
record Demand(
    long size,
    int ranks,
    int ranksPerHost,
    Map<String, Double> units,
    Map<String, Double> messageSeconds) {

  double units(String kind) {
    return units.getOrDefault(kind, 0.0);
  }

  double messageSeconds(String kind) {
    return messageSeconds.getOrDefault(kind, 0.0);
  }

  double communication() {
    return messageSeconds.values().stream().mapToDouble(seconds -> seconds).sum();
  }

  /** The kinds that have work here, and no cost among these. */
  List<String> lacking(Map<String, Double> costs) {
    return units.keySet().stream()
        .filter(kind -> units(kind) > 0 && !costs.containsKey(kind))
        .toList();
  }

  /** The predicted time, given the seconds of a unit of each kind. */
  double seconds(Map<String, Double> costs) {
    return communication()
        + units.keySet().stream()
            .mapToDouble(kind -> units(kind) * costs.getOrDefault(kind, 0.0))
            .sum();
  }
}
