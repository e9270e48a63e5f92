package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.bench.results.Unit;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * The statistics of one point's runs. Failed runs count towards none of them, and a figure that the
 * runs cannot give is not a number.
 *
 * @param stddev the population standard deviation
 */
record Summary(Point point, List<Run> all, int runs, Estimate estimate, double stddev) {
  /** The coefficient of variation, in percent, above which a point is called noisy. */
  static final int NOISY_PERCENT = 5;

  /** The cores that other programs must have kept busy for a point to be marked. */
  static final double BUSY_CORES = 0.2;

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
      throw CommandException.badInput("the runs of %s differ in their unit", point.describe());
    }
    SummaryStatistics values = new SummaryStatistics();
    runs.stream().filter(run -> !run.failed()).forEach(run -> values.addValue(run.value()));
    int count = (int) values.getN();
    Estimate estimate = Estimate.ofMean(values.getMean(), values.getVariance(), count);
    return new Summary(point, runs, count, estimate, Math.sqrt(values.getPopulationVariance()));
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
    return 100 * stddev / mean();
  }

  double mean() {
    return estimate.value();
  }

  /** Half the width of the mean's 95% confidence interval. */
  double interval() {
    return estimate.interval();
  }

  Stream<Run> good() {
    return all.stream().filter(run -> !run.failed());
  }

  /** The mean of the good runs that measured it. */
  double meanOf(Measure measure) {
    return good()
        .mapToDouble(run -> run.measure(measure))
        .filter(Double::isFinite)
        .average()
        .orElse(Double.NaN);
  }

  boolean disturbed() {
    return good().anyMatch(run -> run.measure(Measure.OTHER_LOAD) >= BUSY_CORES);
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

  /** The different values that the good runs state; or the failed ones, if all failed. */
  List<String> stated(Fact fact) {
    return (runs > 0 ? good() : all.stream())
        .map(run -> run.fact(fact))
        .filter(text -> !text.isEmpty())
        .distinct()
        .toList();
  }

  List<String> sizes() {
    return stated(Fact.SIZE);
  }

  String hosts() {
    return Text.list(stated(Fact.HOSTS));
  }

  /** Words that qualify the point in a table. */
  List<String> marks() {
    List<String> marks = new ArrayList<>();
    if (noisy()) {
      marks.add("noisy");
    }
    if (disturbed()) {
      marks.add("other load");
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
      String first = spellings.computeIfAbsent(Text.key(name), _ -> name);
      places.putIfAbsent(first, places.size());
      return first;
    }

    Comparator<String> order() {
      return Comparator.comparingInt(name -> places.getOrDefault(name, 0));
    }
  }
}
