package jmpi.internal.bench.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import jmpi.internal.bench.results.Point;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * The points that two environments both measured.
 *
 * @param warnings about the points that could not be compared, or only with care
 */
record Comparison(List<Pair> pairs, List<String> warnings) {
  static final String ALL = "all";

  /** One point in both environments. */
  record Pair(Summary base, Summary other) {
    Point point() {
      return base.point();
    }

    double ratio() {
      return other.mean() / base.mean();
    }

    /** Percent of the base's performance. Twice the time gives 0, and more gives less. */
    Estimate relative() {
      Estimate percent = logSpeed().times(100 * ratio());
      return percent.at(100 * (base.unit().isThroughput() ? ratio() : 2 - ratio()));
    }

    /** The logarithm of the other's speed over the base's. */
    Estimate logSpeed() {
      Estimate logRatio = other.estimate().log().plus(base.estimate().log().times(-1));
      return base.unit().isThroughput() ? logRatio : logRatio.times(-1);
    }

    /** The mode, under which all of a probe's hosts count as one. */
    String kind() {
      return point().scales() ? point().mode() : "probe";
    }
  }

  /** The mean relative performance of an application's points in a mode; either may be all. */
  record Mean(String app, String mode, int points, Estimate relative, Estimate logSpeed) {
    static Mean of(String app, String mode, List<Pair> pairs) {
      return new Mean(
          app,
          mode,
          pairs.size(),
          Estimate.meanOf(pairs.stream().map(Pair::relative).toList()),
          Estimate.meanOf(pairs.stream().map(Pair::logSpeed).toList()));
    }
  }

  static Comparison of(List<Summary> base, List<Summary> other) {
    Map<Point, Summary> unmatched = new LinkedHashMap<>();
    other.stream().filter(s -> s.runs() > 0).forEach(s -> unmatched.put(key(s), s));
    List<Pair> pairs = new ArrayList<>();
    List<Summary> baseOnly = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (Summary summary : base.stream().filter(s -> s.runs() > 0).toList()) {
      Summary match = unmatched.remove(key(summary));
      if (match == null) {
        baseOnly.add(summary);
      } else {
        pairs.add(pair(summary, match, warnings));
      }
    }
    if (pairs.isEmpty()) {
      throw CommandException.badInput(
          "the two environments have no application, mode and rank count in common");
    }
    warnUnmatched(warnings, "BASE", baseOnly);
    warnUnmatched(warnings, "OTHER", List.copyOf(unmatched.values()));
    Report.failures(base).forEach(sentence -> warnings.add("BASE: " + sentence));
    Report.failures(other).forEach(sentence -> warnings.add("OTHER: " + sentence));
    return new Comparison(pairs, warnings);
  }

  /** The points that ran in the base, and of which every run failed in the other. */
  static List<String> broken(List<Summary> base, List<Summary> other) {
    Set<Point> ran =
        base.stream().filter(s -> s.runs() > 0).map(Comparison::key).collect(Collectors.toSet());
    return other.stream()
        .filter(s -> s.runs() == 0 && ran.contains(key(s)))
        .map(s -> s.point().describe())
        .toList();
  }

  private static Point key(Summary summary) {
    Point point = summary.point();
    return new Point(point.app(), "", point.mode(), point.ranks()).key();
  }

  private static Pair pair(Summary base, Summary other, List<String> warnings) {
    String point = base.point().describe();
    if (base.unit() != other.unit()) {
      throw CommandException.badInput(
          "%s is in %s in one file and in %s in the other",
          point, base.unit().symbol(), other.unit().symbol());
    }
    if (!base.sizes().isEmpty()
        && !other.sizes().isEmpty()
        && !Objects.equals(base.sizes(), other.sizes())) {
      warnings.add(
          Text.format(
              "The sizes of %s differ: %s against %s.",
              point, Text.list(base.sizes()), Text.list(other.sizes())));
    }
    return new Pair(base, other);
  }

  private static void warnUnmatched(List<String> warnings, String side, List<Summary> points) {
    if (!points.isEmpty()) {
      List<String> names = points.stream().map(s -> s.point().describe()).toList();
      warnings.add("Left out, as only " + side + " has a figure: " + Text.list(names) + ".");
    }
  }

  Mean overall() {
    return Mean.of(ALL, ALL, pairs);
  }

  List<Mean> byApplication() {
    List<Mean> means = new ArrayList<>();
    Summary.groups(pairs, pair -> pair.point().app())
        .forEach((app, ofApp) -> means.add(Mean.of(app, ALL, ofApp)));
    return means;
  }

  /** By application and then overall, each preceded by its modes' where it has several. */
  List<Mean> means() {
    List<Mean> means = new ArrayList<>();
    Map<String, List<Pair>> apps = Summary.groups(pairs, pair -> pair.point().app());
    apps.forEach((app, ofApp) -> addMeans(means, app, ofApp, true));
    addMeans(means, ALL, pairs, apps.size() > 1);
    return means;
  }

  private static void addMeans(List<Mean> means, String app, List<Pair> pairs, boolean byMode) {
    Map<String, List<Pair>> modes = Summary.groups(pairs, Pair::kind);
    if (byMode && modes.size() > 1) {
      modes.forEach((mode, ofMode) -> means.add(Mean.of(app, mode, ofMode)));
    }
    means.add(Mean.of(app, ALL, pairs));
  }
}
