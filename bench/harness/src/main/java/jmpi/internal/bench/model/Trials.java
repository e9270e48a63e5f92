package jmpi.internal.bench.model;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.Scratch;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Runs a described program, or an operation, on real hosts. */
record Trials(Program program, Machine machine, Cluster cluster, Consumer<String> progress) {
  private static final Duration LIMIT = Duration.ofHours(1);

  /**
   * The seconds of the fastest of some runs, in all and for each kind of work that has a timer.
   *
   * @param slowest the total of the slowest of them
   */
  record Times(double total, Map<String, Double> byKind, double slowest) {
    Times(double total, Map<String, Double> byKind) {
      this(total, byKind, total);
    }

    Times and(Times other) {
      Times faster = total <= other.total ? this : other;
      return new Times(faster.total, faster.byKind, Math.max(slowest, other.slowest));
    }
  }

  /** What the model knows of a run here. */
  Demand demand(long size, int ranks) {
    int perHost = Collections.max(cluster.ranksByHost(ranks).values()).intValue();
    return program.demand(machine, size, ranks, perHost, ranksPerCore(ranks));
  }

  double ranksPerCore(int ranks) {
    return cluster.ranksByHost(ranks).entrySet().stream()
        .mapToDouble(host -> (double) host.getValue() / host.getKey().cores())
        .reduce(1, Math::max);
  }

  /** The fastest run of each, as for the model's samples, over repetitions that take turns. */
  Map<Demand, Times> measure(List<Demand> demands, int repetitions) throws IOException {
    Map<Demand, Times> fastest = new LinkedHashMap<>();
    try (Scratch empty = new Scratch()) {
      for (int repetition = 1; repetition <= repetitions && !demands.isEmpty(); repetition++) {
        progress.accept(
            Text.format("Timing %s, repetition %d of %d", program.name(), repetition, repetitions));
        for (Demand demand : demands) {
          Times times = program.isOperation() ? timeOperation(demand) : timeProgram(demand, empty);
          fastest.merge(demand, times, Times::and);
        }
      }
    }
    return fastest;
  }

  private Times timeOperation(Demand demand) {
    List<String> command =
        cluster
            .jmpirun()
            .command(
                List.of("-np", Integer.toString(demand.ranks())),
                List.of("micro", "--warm-up=1", program.name() + "_" + demand.size()));
    Map<Figure, Double> figures = Figure.parse(new Invocation(command, LIMIT).linesOrFail("micro"));
    return new Times(figures.values().iterator().next() * 1e-6, Map.of());
  }

  private Times timeProgram(Demand demand, Scratch empty) {
    TimedCommand command = program.command();
    List<String> line =
        command.line(
            cluster.jmpirun(), demand.ranks(), Map.of("size", Long.toString(demand.size())));
    Map<String, Double> byKind = new HashMap<>();
    Invocation.Outcome outcome =
        command
            .time(
                new Invocation(line, Map.of(), folder(empty), LIMIT),
                text -> readTimers(text, byKind))
            .outcome();
    if (!outcome.succeeded()) {
      throw CommandException.failed(
          "%s failed at size %d: %s", program.name(), demand.size(), outcome.failure());
    }
    for (Kind kind : program.kinds()) {
      if (kind.timer().isPresent()
          && !Double.isFinite(byKind.getOrDefault(kind.name(), Double.NaN))) {
        throw CommandException.failed(
            "%s printed no time for %s, which would match '%s'",
            program.name(), kind.name(), kind.timer().get());
      }
    }
    return new Times(outcome.seconds(), byKind);
  }

  /** A description can name files beside it, whereas a miniapp should find no deck by chance. */
  private Path folder(Scratch empty) {
    return program
        .file()
        .map(file -> file.toAbsolutePath().resolveSibling(".").normalize())
        .orElse(cluster.isThisMachine() ? empty.folder() : Path.of("").toAbsolutePath());
  }

  private void readTimers(String line, Map<String, Double> byKind) {
    for (Kind kind : program.kinds()) {
      kind.timer()
          .map(timer -> timer.matcher(line))
          .filter(Matcher::find)
          .ifPresent(
              match ->
                  byKind.put(kind.name(), TimedCommand.number(String.valueOf(match.group(1)))));
    }
  }
}
