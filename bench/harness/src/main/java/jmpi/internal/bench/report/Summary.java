package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.bench.results.Unit;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The statistics of one point's runs. Failed runs count towards none of them, and a figure that the
 * runs cannot give is not a number.
 *
 * @param stddev the population standard deviation
 * @param interval half the width of the mean's 95% confidence interval, by Student's t
 */
record Summary(Point point, List<Run> all, int runs, double mean, double stddev, double interval) {
  /** The coefficient of variation, in percent, above which a point is called noisy. */
  static final int NOISY_PERCENT = 5;

  /** One summary a point. Names keep the order and spelling in which they first appear. */
  static List<Summary> of(List<Run> runs) {
    Spellings apps = new Spellings();
    Spellings environments = new Spellings();
    Spellings modes = new Spellings();
    Map<Point, List<Run>> points =
        groups(
            runs,
            run ->
                new Point(
                    apps.first(run.point().app()),
                    environments.first(run.point().environment()),
                    modes.first(run.point().mode()),
                    run.point().ranks()));
    return points.entrySet().stream()
        .map(entry -> of(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparing(
                Summary::point,
                Comparator.comparing(Point::app, apps.order())
                    .thenComparing(Point::environment, environments.order())
                    .thenComparing(Point::mode, modes.order())
                    .thenComparingInt(Point::ranks)))
        .toList();
  }

  private static Summary of(Point point, List<Run> runs) {
    if (runs.stream().map(Run::unit).distinct().count() > 1) {
      throw BenchException.badInput("the runs of %s differ in their unit", point.describe());
    }
    SummaryStatistics values = new SummaryStatistics();
    runs.stream().filter(run -> !run.failed()).forEach(run -> values.addValue(run.value()));
    int count = (int) values.getN();
    double interval = Double.NaN;
    if (count > 1) {
      double t = new TDistribution(null, count - 1).inverseCumulativeProbability(0.975);
      interval = t * values.getStandardDeviation() / Math.sqrt(count);
    }
    double stddev = Math.sqrt(values.getPopulationVariance());
    return new Summary(point, runs, count, values.getMean(), stddev, interval);
  }

  /** Groups in the order of their first members. */
  static <T, K> Map<K, List<T>> groups(List<T> items, Function<T, K> key) {
    return items.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  Unit unit() {
    return all.getFirst().unit();
  }

  /** The coefficient of variation, in percent. */
  double cv() {
    return 100 * stddev / mean;
  }

  /** The mean share of time in MPI, of those runs that measured it. */
  double mpiPercent() {
    return all.stream()
        .mapToDouble(Run::mpiPercent)
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  boolean noisy() {
    return cv() > NOISY_PERCENT;
  }

  int failures() {
    return all.size() - runs;
  }

  boolean oversubscribed() {
    return all.stream().anyMatch(run -> run.details().oversubscribed());
  }

  /** The different sizes that the runs state. */
  List<String> sizes() {
    return stated(Run.Details::size);
  }

  String hosts() {
    return Text.list(stated(Run.Details::hosts));
  }

  private List<String> stated(Function<Run.Details, String> detail) {
    return all.stream().map(Run::details).map(detail).filter(s -> !s.isEmpty()).distinct().toList();
  }

  /** Words that qualify the point in a table. */
  List<String> marks() {
    List<String> marks = new ArrayList<>();
    if (noisy()) {
      marks.add("noisy");
    }
    if (oversubscribed()) {
      marks.add("oversubscribed");
    }
    if (failures() > 0) {
      marks.add(failures() + " failed");
    }
    return marks;
  }

  /** Names that are the same whatever their letter case. */
  private static final class Spellings {
    private final Map<String, String> spellings = new LinkedHashMap<>();
    private final Map<String, Integer> places = new LinkedHashMap<>();

    String first(String name) {
      String first = spellings.computeIfAbsent(Text.lower(name), _ -> name);
      places.putIfAbsent(first, places.size());
      return first;
    }

    Comparator<String> order() {
      return Comparator.comparingInt(name -> places.getOrDefault(name, 0));
    }
  }
}
