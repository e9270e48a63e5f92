package jmpi.internal.bench.report;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Measure;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * The points of one application, environment and mode, in order of ranks.
 *
 * @param flaw why it is not the kind of scaling that its mode names, if it is not
 */
record Series(List<Summary> summaries, Optional<String> flaw) {
  /** How much more work a rank may have at one point than at another; whole sizes need some. */
  private static final double WEAK_TOLERANCE = 0.05;

  private static final Pattern SIZE =
      Pattern.compile("(\\d+(?: ?[xX×*] ?\\d+)*)(?:, (\\d+) steps)?(?:, .*)?");

  static List<Series> of(List<Summary> points) {
    return Summary.groups(points, point -> point.point().series()).values().stream()
        .map(Series::checked)
        .toList();
  }

  static void requireOneExperimentEach(List<Summary> points) {
    Summary.groups(points, point -> point.point().series()).values().forEach(Series::checked);
  }

  private static Series checked(List<Summary> points) {
    Point first = points.getFirst().point();
    if (!first.scales()) {
      // A probe of format 1 does not tell its options, and later ones may be added to it.
      for (Summary point : points) {
        requireOneExperiment(
            point.good().filter(run -> !run.fact(Fact.COMMAND).isEmpty()).toList(),
            List.of(Fact.COMMAND, Fact.JMPIRUN, Fact.IMAGE));
      }
      return new Series(points, Optional.empty());
    }
    List<Run> runs = good(points);
    requireOneExperiment(runs, List.of(Fact.METHOD, Fact.JMPIRUN, Fact.IMAGE));
    points.forEach(
        point -> requireOneExperiment(point.good().toList(), List.of(Fact.COMMAND, Fact.CHECKSUM)));
    return new Series(
        points, first.mode().equals(Point.STRONG) ? strongFlaw(runs) : weakFlaw(runs));
  }

  private static List<Run> good(List<Summary> points) {
    return points.stream().flatMap(Summary::good).toList();
  }

  private static void requireOneExperiment(List<Run> runs, List<Fact> facts) {
    for (Run run : runs) {
      Optional<String> difference =
          run.experiment().difference(runs.getFirst().experiment(), facts);
      if (difference.isPresent()) {
        throw CommandException.badInput(
            "two experiments are labelled '%s': a run of %s has %s; take each file by itself, or"
                + " give two files to 'jmpibench compare'",
            run.point().environment(), run.point().describe(), difference.get());
      }
    }
  }

  private static Stream<String> sizes(List<Run> runs) {
    return runs.stream().map(run -> run.fact(Fact.SIZE)).filter(size -> !size.isEmpty());
  }

  private static Optional<String> strongFlaw(List<Run> runs) {
    return sizes(runs).distinct().count() > 1
        ? Optional.of(
            "The size is not the same in all runs, so this is not strong scaling, and has no"
                + " speedup or efficiency.")
        : Optional.empty();
  }

  private static Optional<String> weakFlaw(List<Run> runs) {
    DoubleSummaryStatistics shares = shares(runs);
    double spread = shares.getMax() / shares.getMin();
    return spread > 1 + WEAK_TOLERANCE
        ? Optional.of(
            Text.format(
                "The work per rank is not constant, but varies by a factor of %.2f. So this is not"
                    + " weak scaling, and has no speedup or efficiency.",
                spread))
        : Optional.empty();
  }

  /** The work per rank of the runs that tell it, all by the same measure. */
  private static DoubleSummaryStatistics shares(List<Run> runs) {
    boolean recorded = runs.stream().allMatch(run -> run.measure(Measure.WORK) > 0);
    boolean oneSize = sizes(runs).count() == runs.size() && sizes(runs).distinct().count() == 1;
    return runs.stream()
        .mapToDouble(
            run ->
                (recorded ? run.measure(Measure.WORK) : oneSize ? 1 : work(run.fact(Fact.SIZE)))
                    / run.point().ranks())
        .filter(share -> share > 0)
        .summaryStatistics();
  }

  /** The product of a size's sides and steps, or not a number. */
  private static double work(String size) {
    Matcher parts = SIZE.matcher(size);
    if (!parts.matches()) {
      return Double.NaN;
    }
    double steps = parts.group(2) == null ? 1 : Double.parseDouble(parts.group(2));
    return Stream.of(parts.group(1).split("\\D+", -1))
        .mapToDouble(Double::parseDouble)
        .reduce(steps, (a, b) -> a * b);
  }

  Point first() {
    return summaries.getFirst().point();
  }

  /** The point with the fewest ranks that has a time. */
  Summary base() {
    return summaries.stream().filter(s -> s.runs() > 0).findFirst().orElse(summaries.getFirst());
  }

  List<Scaling> points() {
    Summary base = base();
    return summaries.stream().map(summary -> new Scaling(summary, base, flaw.isEmpty())).toList();
  }

  String title() {
    return first().app() + (flaw.isEmpty() ? ", " : ", not ") + first().mode() + " scaling";
  }

  /** Whether it is called weak, though some run does not tell its work. */
  boolean isWeakOnTrust() {
    List<Run> runs = good(summaries);
    return first().mode().equals(Point.WEAK)
        && flaw.isEmpty()
        && shares(runs).getCount() < runs.size();
  }
}
