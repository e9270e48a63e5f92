package jmpi.internal.bench.peers;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import jmpi.internal.bench.launch.Figure;
import org.apache.commons.math3.stat.StatUtils;

/** Every round's microseconds over one transport. What was not measured is not a number. */
final class Timings {
  static final String OURS = "jmpi";

  private final Map<String, List<Map<Figure, Double>>> rounds = new LinkedHashMap<>();

  void add(String library, Map<Figure, Double> round) {
    rounds.computeIfAbsent(library, _ -> new ArrayList<>()).add(round);
  }

  /** The figures that micro was asked for, known once it has run. */
  List<Figure> figures() {
    return rounds.getOrDefault(OURS, List.of()).stream()
        .flatMap(round -> round.keySet().stream())
        .distinct()
        .toList();
  }

  List<String> libraries() {
    return List.copyOf(rounds.keySet());
  }

  /** The native MPIs that have run. */
  List<String> peers() {
    return libraries().stream()
        .filter(name -> !name.equals(OURS) && !name.equals(FiPingpong.NAME))
        .toList();
  }

  double[] samples(String library, Figure figure) {
    return rounds.getOrDefault(library, List.of()).stream()
        .mapToDouble(round -> round.getOrDefault(figure, Double.NaN))
        .filter(Double::isFinite)
        .toArray();
  }

  double median(String library, Figure figure) {
    return StatUtils.percentile(samples(library, figure), 50);
  }

  /** The median of a library over that of the fastest native MPI. */
  double ratio(String library, Figure figure) {
    double fastest =
        peers().stream()
            .mapToDouble(peer -> median(peer, figure))
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    return median(library, figure) / fastest;
  }

  /** Our ratios once warm. The cold figure times the JIT compiler's start, so it stands apart. */
  DoubleStream warmRatios() {
    return figures().stream()
        .filter(figure -> !figure.operation().equals("cold"))
        .mapToDouble(figure -> ratio(OURS, figure))
        .filter(Double::isFinite);
  }
}
