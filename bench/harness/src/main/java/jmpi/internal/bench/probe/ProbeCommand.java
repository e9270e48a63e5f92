package jmpi.internal.bench.probe;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.bench.Ranges;
import jmpi.internal.bench.Subcommand;
import jmpi.internal.bench.launch.Cluster;
import jmpi.internal.bench.launch.Invocation;
import jmpi.internal.bench.launch.TargetOptions;
import jmpi.internal.bench.report.Report;
import jmpi.internal.bench.results.ResultsOptions;
import jmpi.internal.bench.results.ResultsWriter;
import jmpi.internal.bench.results.Run;
import jmpi.internal.report.TerminalText;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code jmpibench probe}. */
@Command(
    name = "probe",
    description = "Measure each host's disk, and the network between the hosts.")
public final class ProbeCommand extends Subcommand {
  /** iperf-dd bounds each link's time itself, and a disk may rightly take very long. */
  private static final Duration LIMIT = Duration.ofDays(7);

  /** On one host, messages need a second rank to go to. */
  private static final List<String> TWO_RANKS = List.of("-np", "2", "--bind-to", "none");

  @Mixin TargetOptions launch = new TargetOptions();
  @Mixin ResultsOptions results = new ResultsOptions();

  @Option(names = "--only", paramLabel = "PROBE", description = "disk or network (default: both).")
  Probe only = Probe.BOTH;

  @Option(
      names = "--folder",
      paramLabel = "FOLDER",
      description = "Where each host writes its test file (default: the working folder).")
  String folder = ".";

  @Option(names = "--megabytes", paramLabel = "N", description = "The file's size (default: 500).")
  int megabytes = 500;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long to send over each link (default: 5).")
  double seconds = 5;

  @Option(names = "--streams", paramLabel = "N", description = "Parallel TCP streams (default: 1).")
  int streams = 1;

  @Option(
      names = "--all-pairs",
      description = "Measure from every host to every other, not only to the first.")
  boolean allPairs;

  @Option(
      names = "--interface",
      paramLabel = "NAME",
      description =
          "Send to this network interface (default: the one that a host's name leads to).")
  String networkInterface = "";

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "tcp for plain sockets (the default), or ofi for messages through libfabric.")
  Transport transport = Transport.TCP;

  enum Transport {
    TCP,
    OFI
  }

  enum Probe {
    DISK,
    NETWORK,
    BOTH
  }

  @Override
  public Integer call() throws IOException {
    List<String> program = new ArrayList<>(program());
    String environment = results.environment().orElse(launch.target().label());
    Cluster cluster = Cluster.survey(launch.target(), this::tell);
    Path file = results.file("probe");
    List<Run> runs = new ArrayList<>();
    Invocation.Outcome outcome;
    try (ResultsWriter writer = ResultsWriter.open(file, this::tell)) {
      Readings readings = new Readings(cluster, environment, commands(), writer.earlier());
      int hosts = cluster.hosts().size();
      List<String> options = Cluster.oneRankEach(hosts);
      if (transport == Transport.OFI && only != Probe.DISK) {
        program.addAll(List.of("--messages=ofi", "--hosts=" + hosts));
        options = new ArrayList<>(hosts > 1 ? options : TWO_RANKS);
        options.addAll(List.of("--transport", "ofi"));
      }
      List<String> command = cluster.jmpirun().command(options, program);
      outcome =
          cluster
              .jmpirun()
              .invocation(command, LIMIT)
              .run(
                  line ->
                      readings
                          .parse(line)
                          .ifPresent(
                              run -> {
                                writer.append(run);
                                runs.add(run);
                                tell(Readings.describe(run));
                              }),
                  _ -> {});
    }
    if (!runs.isEmpty()) {
      commandLine().getOut().print(TerminalText.render(Report.of(runs, List.of())));
      commandLine().getOut().flush();
      tell("The results are in " + file + ".");
    }
    if (!outcome.succeeded()) {
      throw CommandException.failed("the probe failed: %s", outcome.failure());
    }
    long failures = runs.stream().filter(Run::failed).count();
    if (failures > 0) {
      throw CommandException.failed("%s failed", Text.count(failures, "measurement"));
    }
    return 0;
  }

  /** What sets each chosen probe's experiment, by the start of its name in the results. */
  private Map<String, String> commands() {
    Map<String, String> commands = new HashMap<>();
    if (only != Probe.NETWORK) {
      List<String> words = List.of("probe", "--folder=" + folder, "--megabytes=" + megabytes);
      commands.put("disk", Text.shellWords(words));
    }
    if (only != Probe.DISK) {
      List<String> words =
          List.of("probe", "--interface=" + networkInterface, "--seconds=" + seconds);
      commands.put(Text.lower(transport.name()), Text.shellWords(words));
    }
    return commands;
  }

  private List<String> program() {
    Ranges.require("--megabytes", megabytes, 1, 10_000_000);
    Ranges.require("--seconds", seconds, 0.01, 3600);
    Ranges.require("--streams", streams, 1, 128);
    if (transport == Transport.OFI && (streams != 1 || !networkInterface.isEmpty())) {
      throw CommandException.badInput(
          "--streams and --interface are for sockets; with --transport ofi, libfabric's variables"
              + " choose the interface");
    }
    List<String> words = new ArrayList<>(List.of("iperf-dd", "--streams=" + streams));
    words.add("--repetitions=" + results.repetitions());
    words.add("--folder=" + folder);
    words.add("--megabytes=" + (only == Probe.NETWORK ? 0 : megabytes));
    words.add("--seconds=" + (only == Probe.DISK ? 0 : seconds));
    if (allPairs) {
      words.add("--all-pairs");
    }
    if (!networkInterface.isEmpty()) {
      words.add("--interface=" + networkInterface);
    }
    return words;
  }
}
