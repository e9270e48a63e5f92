package jmpi.internal.bench.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import jmpi.internal.cli.TomlSection;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** Work of one kind, then an operation within groups of ranks that lie {@code stride} apart. */
record Phase(
    TomlSection table,
    String kind,
    Formula repeat,
    Formula work,
    Optional<Operation> operation,
    Formula bytes,
    Formula group,
    Formula stride) {
  private static final long MAX_BYTES = 1L << 40;

  static Phase of(TomlSection table) {
    table.allowOnly(List.of("kind", "repeat", "work", "operation", "bytes", "group", "stride"));
    Optional<Operation> operation = table.parsed("operation", Phase::operationNamed);
    if (operation.isPresent() != table.text("bytes").isPresent()
        && !operation.equals(Optional.of(Operation.BARRIER))) {
      throw table.problem("operation", "operation and bytes go together");
    }
    return new Phase(
        table,
        table.parsed("kind", Kind::name).orElse(Kind.UNNAMED),
        Formula.of(table, "repeat", "1"),
        Formula.of(table, "work", "0"),
        operation,
        Formula.of(table, "bytes", "0"),
        Formula.of(table, "group", "p"),
        Formula.of(table, "stride", "1"));
  }

  private static Operation operationNamed(String word) {
    return Operation.named(word)
        .orElseThrow(
            () ->
                CommandException.badInput(
                    "operation must be one of %s, not '%s'", Operation.names(), word));
  }

  /** The units of work of one rank. */
  double units(long size, int ranks) {
    return repeat.at(size, ranks) * work.at(size, ranks);
  }

  /** The samples on which the time of its operation rests most. */
  List<Sample> nearestSamples(Machine machine, long size, int ranks) {
    long length = (long) Math.ceil(bytes.at(size, ranks));
    return operation.map(each -> machine.samplesAround(each, length)).orElse(List.of());
  }

  double messageSeconds(Machine machine, long size, int ranks, int ranksPerHost) {
    if (operation.isEmpty()) {
      return 0;
    }
    int members = group.ranksAt(size, ranks);
    long apart = stride.ranksAt(size, ranks);
    double length = Math.ceil(bytes.at(size, ranks));
    if (members > operation.get().mostRanks() || length > MAX_BYTES) {
      throw CommandException.badInput(
          "%s is simulated for at most %d ranks and 1 TiB",
          Text.lower(operation.get().name()), operation.get().mostRanks());
    }
    if ((members - 1) * apart >= ranks) {
      throw table.problem("stride", "group and stride reach past rank " + (ranks - 1));
    }
    int[] hosts = IntStream.range(0, members).map(i -> (int) (i * apart / ranksPerHost)).toArray();
    return repeat.at(size, ranks)
        * machine.seconds(operation.get(), new HostLayout(hosts, false), (long) length);
  }
}
