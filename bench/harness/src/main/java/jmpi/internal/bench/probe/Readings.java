package jmpi.internal.bench.probe;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.bench.results.Unit;

/**
 * Turns the lines of iperf-dd into runs. A host is known by its place in the hostfile, so that two
 * environments can be compared though their hosts' names differ.
 */
final class Readings {
  private static final int CELLS = 10;

  private final Cluster cluster;
  private final String environment;
  private final Map<Point, Integer> repetitions = new HashMap<>();

  Readings(Cluster cluster, String environment, List<Run> earlier) {
    this.cluster = cluster;
    this.environment = environment;
    earlier.forEach(run -> repetitions.merge(run.point().key(), run.repetition(), Math::max));
  }

  /** The cells are "reading", probe, from, to, streams, seconds, value, unit, size and failure. */
  Optional<Run> parse(String line) {
    String[] cells = line.split("\t", -1);
    if (!cells[0].equals("reading") || cells.length != CELLS) {
      return Optional.empty();
    }
    int from = Integer.parseInt(cells[2]);
    int to = Integer.parseInt(cells[3]);
    String mode = to < 0 ? "host-" + (from + 1) : "link-" + (from + 1) + "-" + (to + 1);
    String hosts = name(from) + (to < 0 ? "" : to == from ? " over loopback" : " to " + name(to));
    Point point = new Point(cells[1], environment, mode, Integer.parseInt(cells[4]));
    return Optional.of(
        new Run(
            point,
            repetitions.merge(point.key(), 1, Integer::sum),
            Double.parseDouble(cells[5]),
            Double.parseDouble(cells[6]),
            cells[7].equals("us") ? Unit.MICROSECONDS : Unit.MEGABYTES_PER_SECOND,
            new Run.Details(cells[8], false, hosts, cells[9], cluster.platform())));
  }

  static String describe(Run run) {
    String result =
        run.failed()
            ? "failed: " + run.details().result()
            : Text.format("%.1f %s", run.value(), run.unit().symbol());
    return run.point().app() + ", " + run.details().hosts() + ": " + result;
  }

  private String name(int rank) {
    return cluster.hosts().get(rank).name();
  }
}
