package jmpi.internal.bench.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Figure;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.Jmpirun;
import jmpi.internal.bench.launch.JmpirunWord;
import jmpi.internal.bench.launch.Scratch;
import jmpi.internal.bench.output.OutputOptions;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jmpibench peers}. */
@Command(name = "peers", description = "Time messages beside every native MPI on this machine.")
public final class PeersCommand extends Subcommand {
  private static final List<Transport> DEFAULT_TRANSPORTS = List.of(Transport.SHM, Transport.TCP);

  @Parameters(
      paramLabel = "FIGURE",
      description =
          "What to time, as micro takes it: pingpong_8, an operation such as allreduce for all its"
              + " sizes, standard, cold, collectives or all (default: cold standard).")
  List<String> figures = new ArrayList<>();

  @Option(
      names = "--prefix",
      paramLabel = "FOLDER",
      description = "An MPI installation that is not on PATH. Repeatable.")
  List<Path> prefixes = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "NAME",
      split = ",",
      description = "Only the peers whose names start so, such as openmpi or mpich5.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      split = ",",
      description = "Any of shm, tcp and ofi (default: shm,tcp).")
  List<Transport> transports = new ArrayList<>();

  @Option(names = "--ranks", paramLabel = "N", description = "Ranks in each job (default: 2).")
  int ranks = 2;

  @Option(names = "--rounds", paramLabel = "N", description = "Runs of each library (default: 5).")
  int rounds = 5;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Time for each figure of each run, warm-up included (default: 0.625).")
  double seconds = 0.625;

  @Option(
      names = "--sizes",
      paramLabel = "MIN:MAX[:FACTOR]",
      description = "The sizes of a sweep, in bytes, K or M (default: 1:4M:2).")
  String sizes = "1:4M";

  @Option(
      names = "--memory",
      paramLabel = "KIND",
      description = "Where jmpi's buffers lie: heap (the default), or library for Mpi.allocate.")
  String memory = "heap";

  @Option(
      names = "--jmpirun",
      paramLabel = "WORD",
      parameterConsumer = JmpirunWord.class,
      description = "One more word for jmpirun's options. Repeatable.")
  List<String> jmpirunWords = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();

  private final List<String> warnings = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Ranges.require("--ranks", ranks, 2, 4096);
    Ranges.require("--rounds", rounds, 1, 1000);
    Ranges.require("--seconds", seconds, 0.001, 600);
    Map<Transport, Timings> timings = new EnumMap<>(Transport.class);
    try (Scratch scratch = new Scratch()) {
      List<Twin> twins = Twin.build(libraries(), scratch.folder(), this::warn);
      if (twins.isEmpty()) {
        throw CommandException.failed("no native MPI could build the C program");
      }
      for (Transport transport : transports.isEmpty() ? DEFAULT_TRANSPORTS : transports) {
        timings.computeIfAbsent(transport, _ -> race(transport, twins, scratch.folder()));
      }
    }
    String method =
        Text.format(
            "Medians of %s, with %d ranks on %s.",
            Text.count(rounds, "alternating round"),
            ranks,
            Text.count(Runtime.getRuntime().availableProcessors(), "core"));
    if (transports.contains(Transport.OFI)) {
      method += " libfabric's provider was " + Transport.provider() + ".";
    }
    if (!jmpirunWords.isEmpty()) {
      method += " jmpirun was given " + String.join(" ", jmpirunWords) + ".";
    }
    output.write(PeersReport.of(timings, method, warnings), commandLine());
    if (timings.values().stream().anyMatch(each -> each.peers().isEmpty())) {
      throw CommandException.failed("a transport has no peer that ran to its end");
    }
    return 0;
  }

  private List<NativeMpi> libraries() throws IOException {
    List<NativeMpi> found = Finder.find(searchPath(), prefixes);
    if (found.isEmpty()) {
      throw CommandException.badInput(
          "there is no native MPI (mpicc beside mpirun) on PATH; install one, or name its folder"
              + " with --prefix");
    }
    for (String name : only) {
      if (found.stream().noneMatch(mpi -> isCalled(mpi, name))) {
        throw CommandException.badInput(
            "--only %s matches none of %s",
            name, Text.list(found.stream().map(NativeMpi::name).toList()));
      }
    }
    return found.stream()
        .filter(mpi -> only.isEmpty() || only.stream().anyMatch(name -> isCalled(mpi, name)))
        .toList();
  }

  private static String searchPath() {
    return Objects.requireNonNullElse(System.getenv("PATH"), "");
  }

  private static boolean isCalled(NativeMpi mpi, String name) {
    return Text.lower(mpi.name())
        .replace(" ", "")
        .startsWith(Text.lower(name).replaceAll("[ _-]", ""));
  }

  /** Each round starts one library later, so that none always follows the same other. */
  private Timings race(Transport transport, List<Twin> twins, Path folder) {
    Timings timings = new Timings();
    List<Twin> running =
        new ArrayList<>(twins.stream().filter(t -> t.mpi().supports(transport)).toList());
    List<FiPingpong> bare = new ArrayList<>();
    if (transport == Transport.OFI) {
      FiPingpong.find(searchPath(), prefixes)
          .ifPresentOrElse(bare::add, () -> warn(FiPingpong.NAME + " is not on PATH"));
    }
    for (int round = 0; round < rounds; round++) {
      tell(Text.format("%s: round %d of %d", transport.label(), round + 1, rounds));
      List<Runnable> turns = new ArrayList<>(List.of(() -> timeOurs(transport, timings)));
      for (Twin twin : running) {
        turns.add(
            () -> {
              if (!timePeer(twin, transport, timings, folder)) {
                running.remove(twin);
              }
            });
      }
      for (FiPingpong program : bare) {
        turns.add(
            () -> {
              if (!timeBare(program, timings)) {
                bare.clear();
              }
            });
      }
      Collections.rotate(turns, -round);
      turns.forEach(Runnable::run);
    }
    return timings;
  }

  private void timeOurs(Transport transport, Timings timings) {
    List<String> micro =
        new ArrayList<>(
            List.of("micro", "--seconds=" + seconds, "--sizes=" + sizes, "--memory=" + memory));
    micro.addAll(figures.isEmpty() ? List.of("cold", "standard") : figures);
    List<String> options = new ArrayList<>(List.of("-np", Integer.toString(ranks)));
    if (jmpirunWords.stream().noneMatch(word -> word.matches("--?transport(=.*)?"))) {
      options.addAll(List.of("--transport", transport.label()));
    }
    List<String> command = new Jmpirun(jmpirunWords).command(options, micro);
    int expected = timings.figures().isEmpty() ? 1000 : timings.figures().size();
    List<String> lines =
        new Invocation(
                command, transport.variables(), Path.of("").toAbsolutePath(), limit(expected))
            .linesOrFail("micro");
    timings.add(Timings.OURS, Figure.parse(lines));
  }

  private boolean timePeer(Twin twin, Transport transport, Timings timings, Path folder) {
    List<Figure> asked = timings.figures();
    List<String> lines = new ArrayList<>();
    Invocation.Outcome outcome =
        twin.mpi()
            .job(twin.command(seconds, asked), ranks, transport, folder, limit(asked.size()))
            .run(lines::add, _ -> {});
    Map<Figure, Double> measured = Figure.parse(lines);
    if (measured.size() < asked.size()) {
      warn(
          Text.format(
              "%s failed over %s, and ran no further round: %s",
              twin.mpi().name(),
              transport.label(),
              outcome.succeeded() ? "it printed too few figures" : outcome.failure()));
      return false;
    }
    timings.add(twin.mpi().name(), measured);
    return true;
  }

  /** Gives it as many round trips as jmpi would make in the time of a figure. */
  private boolean timeBare(FiPingpong program, Timings timings) {
    Map<Figure, Double> measured = new HashMap<>();
    try {
      for (Figure figure : timings.figures()) {
        if (figure.operation().equals("pingpong")) {
          long trips = (long) (seconds * 1e6 / (2 * timings.median(Timings.OURS, figure)));
          measured.put(figure, program.time(figure.bytes(), trips, limit(1)));
        }
      }
    } catch (CommandException e) {
      warn(FiPingpong.NAME + " failed, and ran no further round: " + e.getMessage());
      return false;
    }
    if (!measured.isEmpty()) {
      timings.add(FiPingpong.NAME, measured);
    }
    return true;
  }

  private Duration limit(int figureCount) {
    return Duration.ofSeconds(30 + (long) (figureCount * (3 * seconds + 2)));
  }

  private void warn(String warning) {
    tell(warning);
    warnings.add(warning);
  }
}
