package jmpi.internal.bench.peers;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.Jmpirun;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.report.Document;
import jmpi.internal.report.Document.Section;
import jmpi.internal.text.Table;
import jmpi.internal.text.Text;
import org.apache.commons.math3.stat.StatUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jmpibench cold}. */
@Command(name = "cold", description = "Time a job's first calls, each kind in new JVMs.")
public final class ColdCommand extends Subcommand {
  private static final Duration LIMIT = Duration.ofMinutes(1);
  private static final String COMPILING = "compiling";
  private static final String INTERPRETED = "interpreted";
  private static final List<String> COLLECTIVES =
      List.of("barrier", "broadcast", "reduce", "allreduce", "gather", "allgather", "alltoall");

  /** The mean of so many first calls of a subject, beside that of a yardstick. */
  private record Row(String jvm, String subject, String yardstick, int calls) {}

  @Option(names = "--rounds", paramLabel = "N", description = "Jobs of each kind (default: 9).")
  int rounds = 9;

  @Option(
      names = "--jmpirun",
      paramLabel = "WORD",
      description = "One more word for jmpirun's options. Repeatable.")
  List<String> jmpirunWords = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();

  private final Timings timings = new Timings();

  @Override
  public Integer call() throws IOException {
    Ranges.require("--rounds", rounds, 1, 1000);
    for (int round = 0; round < rounds; round++) {
      tell(Text.format("round %d of %d", round + 1, rounds));
      for (String jvm : List.of(COMPILING, INTERPRETED)) {
        time(jvm, "ring");
        time(jvm, "pingpong");
      }
      COLLECTIVES.forEach(collective -> time(COMPILING, collective));
    }
    output.write(report(), commandLine());
    return 0;
  }

  private void time(String jvm, String subject) {
    List<String> options = new ArrayList<>(List.of("-np", "2", "--transport", "shm"));
    if (jvm.equals(INTERPRETED)) {
      options.add("-J-Xint");
    }
    List<String> command =
        new Jmpirun(jmpirunWords).command(options, List.of("micro", "--first", subject));
    timings.add(jvm, Figure.parse(new Invocation(command, LIMIT).linesOrFail("micro")));
  }

  private Document report() {
    List<Row> rows = new ArrayList<>();
    for (int calls : new int[] {1_000, 10_000, 100_000}) {
      rows.add(new Row(COMPILING, "pingpong", "ring", calls));
    }
    rows.add(new Row(INTERPRETED, "pingpong", "ring", 10_000));
    COLLECTIVES.forEach(collective -> rows.add(new Row(COMPILING, collective, "pingpong", 1_000)));
    Table table =
        Table.of(rows)
            .text("call", Row::subject)
            .text("jvm", Row::jvm)
            .number("calls", 0, Row::calls)
            .number("median", 2, row -> median(row, row.subject()))
            .number("min", 2, row -> StatUtils.min(samples(row, row.subject())))
            .number("max", 2, row -> StatUtils.max(samples(row, row.subject())))
            .text("beside", Row::yardstick)
            .number("its median", 2, row -> median(row, row.yardstick()))
            .number("ratio", 2, row -> median(row, row.subject()) / median(row, row.yardstick()))
            .build();
    String method =
        Text.format(
            "The mean of a new job's first calls on one value, in %s. A pingpong is a round trip,"
                + " and the ring is the least that Java can do for one.",
            Text.count(rounds, "alternating round"));
    return new Document(
        "jmpi's first calls",
        List.of(new Section("Microseconds a call, on two ranks", table)),
        List.of(method),
        List.of(),
        table,
        Map.of("timings", table));
  }

  private double[] samples(Row row, String subject) {
    return timings.samples(row.jvm(), new Figure(subject, row.calls()));
  }

  private double median(Row row, String subject) {
    return timings.median(row.jvm(), new Figure(subject, row.calls()));
  }
}
