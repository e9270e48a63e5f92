package jmpi.internal.bench.probe;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.results.Experiment;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.bench.results.Point;
import jmpi.internal.bench.results.Run;
import jmpi.internal.bench.results.Unit;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/**
 * Turns the lines of iperf-dd into runs. A host is known by its place in the hostfile, so that two
 * environments can be compared though their hosts' names differ.
 */
final class Readings {
  private static final int CELLS = 10;

  private static final Pattern PLACE = Pattern.compile("(?:host|link)-(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final List<Fact> CHOSEN =
      List.of(Fact.COMMAND, Fact.JMPIRUN, Fact.IMAGE, Fact.HOSTS);

  private final Cluster cluster;
  private final Experiment common;
  private final String environment;
  private final Map<String, String> commands;
  private final Map<Point, Integer> repetitions = new HashMap<>();

  /** Refuses to add repetitions to earlier runs of another experiment. */
  Readings(Cluster cluster, String environment, Map<String, String> commands, List<Run> earlier) {
    this.cluster = cluster;
    this.common = cluster.experiment();
    this.environment = environment;
    this.commands = commands;
    for (Run run : earlier) {
      repetitions.merge(run.point().key(), run.repetition(), Math::max);
      if (!run.failed() && Text.key(run.point().environment()).equals(Text.key(environment))) {
        requireSameExperiment(run);
      }
    }
  }

  private void requireSameExperiment(Run run) {
    Matcher place = PLACE.matcher(run.point().mode());
    if (!place.matches() || command(run.point().app()).isEmpty()) {
      return;
    }
    int from = Integer.parseInt(place.group(1)) - 1;
    int to = place.group(2) == null ? -1 : Integer.parseInt(place.group(2)) - 1;
    if (from < 0 || Math.max(from, to) >= cluster.hosts().size()) {
      return;
    }
    // A row of format 1 states only its hosts.
    List<Fact> stated = run.fact(Fact.COMMAND).isEmpty() ? List.of(Fact.HOSTS) : CHOSEN;
    Optional<String> difference =
        run.experiment().difference(experiment(run.point().app(), from, to, ""), stated);
    if (difference.isPresent()) {
      throw CommandException.badInput(
          "the results file has %s with %s; use another --out or --environment",
          run.point().describe(), difference.get());
    }
  }

  private Experiment experiment(String probe, int from, int to, String size) {
    String hosts = name(from) + (to < 0 ? "" : to == from ? " over loopback" : " to " + name(to));
    return common.with(Map.of(Fact.SIZE, size, Fact.HOSTS, hosts, Fact.COMMAND, command(probe)));
  }

  private String command(String probe) {
    return commands.getOrDefault(probe.split("-", -1)[0], "");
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
    Point point = new Point(cells[1], environment, mode, Integer.parseInt(cells[4]));
    return Optional.of(
        new Run(
            point,
            repetitions.merge(point.key(), 1, Integer::sum),
            Double.parseDouble(cells[5]),
            Double.parseDouble(cells[6]),
            cells[7].equals("us") ? Unit.MICROSECONDS : Unit.MEGABYTES_PER_SECOND,
            experiment(cells[1], from, to, cells[8]),
            new Run.Details(false, cells[9], "", Map.of())));
  }

  static String describe(Run run) {
    String result =
        run.failed()
            ? "failed: " + run.details().result()
            : Text.format("%.1f %s", run.value(), run.unit().symbol());
    return run.point().app() + ", " + run.fact(Fact.HOSTS) + ": " + result;
  }

  private String name(int rank) {
    return cluster.hosts().get(rank).name();
  }
}
