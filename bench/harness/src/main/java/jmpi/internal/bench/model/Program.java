package jmpi.internal.bench.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jmpi.internal.bench.BenchException;
import jmpi.internal.bench.Text;
import jmpi.internal.bench.TextFile;
import jmpi.internal.bench.TomlSection;
import jmpi.internal.bench.launch.TimedCommand;
import jmpi.internal.schedule.HostLayout;

/**
 * A program as phases that follow each other, in each of which all ranks do the same.
 *
 * @param workSeconds what one unit of work takes on one core, if the description says
 */
record Program(String name, TomlSection top, List<Phase> phases, Optional<Double> workSeconds) {
  private static final long MAX_BYTES = 1L << 40;

  /** Work, then an operation within groups of ranks that lie {@code stride} apart. */
  record Phase(
      TomlSection table,
      Formula repeat,
      Formula work,
      Optional<Operation> operation,
      Formula bytes,
      Formula group,
      Formula stride) {}

  /** An operation by its name, with the size as its bytes; or else a description's file. */
  static Program named(String name) {
    if (Operation.named(name).isPresent()) {
      return of(Text.lower(name), "[[phase]]\noperation = '" + name + "'\nbytes = 'n'");
    }
    if (!Files.exists(Path.of(name))) {
      throw BenchException.badInput("%s is neither a file nor one of %s", name, Operation.names());
    }
    return of(name, TextFile.read(Path.of(name)));
  }

  private static Program of(String name, String text) {
    TomlSection top = TomlSection.parse(name, text);
    top.allowOnly(List.of("command", "pattern", "work-seconds", "phase"));
    List<Phase> phases = new ArrayList<>();
    for (TomlSection table : top.sections("phase")) {
      table.allowOnly(List.of("repeat", "work", "operation", "bytes", "group", "stride"));
      Optional<Operation> operation =
          table.parsed(
              "operation",
              word ->
                  Operation.named(word)
                      .orElseThrow(
                          () ->
                              BenchException.badInput(
                                  "operation must be one of %s, not '%s'",
                                  Operation.names(), word)));
      if (operation.isPresent() != table.text("bytes").isPresent()
          && !operation.equals(Optional.of(Operation.BARRIER))) {
        throw table.problem("operation", "operation and bytes go together");
      }
      phases.add(
          new Phase(
              table,
              Formula.of(table, "repeat", "1"),
              Formula.of(table, "work", "0"),
              operation,
              Formula.of(table, "bytes", "0"),
              Formula.of(table, "group", "p"),
              Formula.of(table, "stride", "1")));
    }
    if (phases.isEmpty()) {
      throw top.problem("phase", "a program needs at least one [[phase]]");
    }
    Optional<Double> workSeconds =
        top.text("work-seconds").map(_ -> Formula.of(top, "work-seconds", "").at(1, 1));
    return new Program(name, top, phases, workSeconds);
  }

  boolean isOperation() {
    return Operation.named(name).isPresent();
  }

  /** How to run the real program. */
  TimedCommand command() {
    if (top.words("command").isEmpty()) {
      throw top.problem("command", "a program needs a command to be validated");
    }
    return new TimedCommand(
        top.words("command"), top.parsed("pattern", TimedCommand::secondsRegex), Optional.empty());
  }

  /** The units of work of one rank. */
  double work(long size, int ranks) {
    return phases.stream()
        .mapToDouble(phase -> phase.repeat.at(size, ranks) * phase.work.at(size, ranks))
        .sum();
  }

  double communicationSeconds(Machine machine, long size, int ranks, int ranksPerHost) {
    double seconds = 0;
    for (Phase phase : phases) {
      if (phase.operation.isPresent()) {
        Operation operation = phase.operation.get();
        int group = phase.group.ranksAt(size, ranks);
        long stride = phase.stride.ranksAt(size, ranks);
        double bytes = Math.ceil(phase.bytes.at(size, ranks));
        if (group > operation.mostRanks() || bytes > MAX_BYTES) {
          throw BenchException.badInput(
              "%s is simulated for at most %d ranks and 1 TiB",
              Text.lower(operation.name()), operation.mostRanks());
        }
        if ((group - 1) * stride >= ranks) {
          throw phase.table.problem("stride", "group and stride reach past rank " + (ranks - 1));
        }
        int[] hosts =
            IntStream.range(0, group).map(i -> (int) (i * stride / ranksPerHost)).toArray();
        seconds +=
            phase.repeat.at(size, ranks)
                * operation.seconds(machine, new HostLayout(hosts, false), (long) bytes);
      }
    }
    return seconds;
  }
}
