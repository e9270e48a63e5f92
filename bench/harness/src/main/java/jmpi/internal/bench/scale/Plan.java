package jmpi.internal.bench.scale;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.launch.Target;
import jmpi.internal.bench.results.Point;
import jmpi.internal.text.Text;

/**
 * A study's points.
 *
 * @param rounds for each application, mode and rank count, its points in all environments
 */
record Plan(List<List<Entry>> rounds) {
  private static final int MAX_POINTS = 100_000;

  /** One application, mode and environment, which has a job for any rank count. */
  record Series(Workload workload, Mode mode, Site site, double scale, int weakRanks) {
    Entry at(int ranks) {
      Point point = new Point(workload.name(), site.environment().label(), mode.label(), ranks);
      double growth = (double) ranks / weakRanks;
      return new Entry(point, this, workload.job(mode, ranks, scale, growth, site));
    }
  }

  record Entry(Point point, Series series, Workload.Job job) {}

  /** With {@code fitsMachine}, the default sizes follow the hosts' cores and memory. */
  static Plan of(Study study, Sites sites, StudyOptions options, boolean fitsMachine) {
    List<Integer> ranks = options.rankCounts();
    ToDoubleFunction<Mode> scale = _ -> options.scale == null ? 1 : options.scale;
    if (ranks.isEmpty()) {
      Stream<Target> targets = study.variants().stream().map(each -> each.environment().target());
      MachineFit fit = MachineFit.of(targets.distinct().map(sites::cluster).toList());
      ranks = fit.rankCounts();
      scale = fitsMachine ? fit::scale : scale;
    }
    double points = (double) study.variants().size() * ranks.size();
    Ranges.require("the points of a study's mode", points, 1, MAX_POINTS);
    Map<Point, List<Entry>> rounds = new LinkedHashMap<>();
    for (Study.Variant variant : study.variants()) {
      Workload workload = variant.workload();
      Site site = sites.of(variant.environment());
      for (Mode mode : workload.modes(options.namedModes())) {
        Series series =
            new Series(workload, mode, site, scale.applyAsDouble(mode), options.weakRanks);
        for (int count : ranks) {
          Point anywhere = new Point(workload.name(), "", mode.label(), count);
          rounds.computeIfAbsent(anywhere, _ -> new ArrayList<>()).add(series.at(count));
        }
      }
    }
    return new Plan(List.copyOf(rounds.values()));
  }

  List<Entry> entries() {
    return rounds.stream().flatMap(List::stream).toList();
  }

  /** Environments swap their order in every second repetition, so that drift favours none. */
  List<Entry> inOrderOf(int repetition) {
    return rounds.stream()
        .flatMap(round -> (repetition % 2 == 1 ? round : round.reversed()).stream())
        .toList();
  }

  /** Names a point, with its environment if there are several. */
  Function<Point, String> naming() {
    boolean several =
        entries().stream().map(entry -> entry.point.environment()).distinct().count() > 1;
    return point -> point.describe() + (several ? ", " + point.environment() : "");
  }

  /** Each point and its command. */
  List<String> describe() {
    Function<Point, String> naming = naming();
    return entries().stream()
        .map(entry -> naming.apply(entry.point) + ": " + Text.shellWords(entry.job.command()))
        .toList();
  }
}
