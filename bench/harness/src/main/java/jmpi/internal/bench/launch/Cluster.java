package jmpi.internal.bench.launch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jmpi.internal.bench.results.Experiment;
import jmpi.internal.bench.results.Fact;
import jmpi.internal.text.CommandException;
import jmpi.internal.text.Text;

/** The hosts that jobs run on, as they describe themselves. */
public record Cluster(Target target, Jmpirun jmpirun, String image, List<Host> hosts) {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** All but those that only say where things are, and one that a study sets itself. */
  private static final Pattern SETTING =
      Pattern.compile(
          "JMPI_(?!(HOME|JAVA|JDK|NO_BUILD|JOBS_DIR|NAMES_DIR|KUBERNETES|PROGRAM_CACHE)$).*");

  /** One host, named as the user spelled it. */
  public record Host(String name, int cores, long memoryBytes, String system, String jvm) {
    String hardware() {
      return Text.format(
          "%s, %.1f GiB, %s", Text.count(cores, "core"), memoryBytes / (double) (1 << 30), system);
    }
  }

  /** Asks every host, which also shows early whether all can be reached. */
  public static Cluster survey(Target target, Consumer<String> notices) {
    Jmpirun jmpirun = target.jmpirun(notices);
    String image = jmpirun.cluster().map(MpiCluster::image).orElse(target.image());
    List<String> names = placement(jmpirun, List.of()).stream().distinct().toList();
    List<String> command =
        jmpirun.command(oneRankEach(names.size()), List.of("iperf-dd", "--survey"));
    List<Host> hosts = new ArrayList<>();
    for (String line : jmpirun.invocation(command, LIMIT).linesOrFail("reaching the hosts")) {
      String[] cells = line.split("\t", -1);
      if (cells[0].equals("host") && cells.length == 5 && hosts.size() < names.size()) {
        int cores = Integer.parseInt(cells[1]);
        hosts.add(
            new Host(names.get(hosts.size()), cores, Long.parseLong(cells[2]), cells[3], cells[4]));
      }
    }
    if (hosts.size() != names.size()) {
      throw CommandException.failed(
          "only %d of %d hosts described themselves", hosts.size(), names.size());
    }
    return new Cluster(target, jmpirun, image, hosts);
  }

  /** jmpirun's options for one rank on each host, free to use all of its cores. */
  public static List<String> oneRankEach(int hosts) {
    return List.of("-np", Integer.toString(hosts), "-ppn", "1", "--bind-to", "none");
  }

  /** The host of each rank of a job with these options. */
  private static List<String> placement(Jmpirun jmpirun, List<String> options) {
    List<String> dryRun = new ArrayList<>(options);
    dryRun.add("--dry-run");
    return jmpirun
        .invocation(jmpirun.command(dryRun, List.of("iperf-dd")), LIMIT)
        .linesOrFail("placing the ranks")
        .stream()
        .map(line -> line.strip().split("\\s+", -1)[1])
        .toList();
  }

  /** How many of a job's ranks each host gets, for the hosts that get any. */
  public Map<Host, Long> ranksByHost(int ranks) {
    if (hosts.size() == 1) {
      return Map.of(hosts.getFirst(), (long) ranks);
    }
    Map<String, Host> byName = hosts.stream().collect(Collectors.toMap(Host::name, host -> host));
    return placement(jmpirun, List.of("-np", Integer.toString(ranks))).stream()
        .map(name -> byName.getOrDefault(name, hosts.getFirst()))
        .collect(Collectors.groupingBy(host -> host, LinkedHashMap::new, Collectors.counting()));
  }

  /** Whether jobs run only where this JVM does, as far as the name tells. */
  public boolean isThisMachine() {
    return hosts.size() == 1 && hosts.getFirst().name.equals("localhost");
  }

  /** The most ranks that can run with a slot and a core each. */
  public int capacity() {
    List<String> slots = placement(jmpirun, List.of());
    return hosts.stream()
        .mapToInt(
            host -> (int) Math.min(host.cores, slots.stream().filter(host.name::equals).count()))
        .sum();
  }

  /**
   * The variables by which jobs inherit a setting of jmpi's or libfabric's, as a shell sets them.
   */
  public String settings() {
    boolean usesFabric = target.words().stream().anyMatch(word -> word.endsWith("ofi"));
    Map<String, String> inherited = target.cluster().isEmpty() ? System.getenv() : Map.of();
    return Text.shellWords(
        inherited.keySet().stream()
            .filter(
                name -> SETTING.matcher(name).matches() || (usesFabric && name.startsWith("FI_")))
            .sorted()
            .map(name -> name + "=" + inherited.get(name))
            .toList());
  }

  /** What holds for every job here, with equal hosts counted rather than repeated. */
  public Experiment experiment() {
    Map<String, Long> kinds =
        hosts.stream()
            .map(Host::hardware)
            .collect(
                Collectors.groupingBy(
                    Function.identity(), LinkedHashMap::new, Collectors.counting()));
    String hardware =
        kinds.entrySet().stream()
            .map(kind -> Text.count(kind.getValue(), "host") + " of " + kind.getKey())
            .collect(Collectors.joining(" and "));
    return new Experiment(
        Map.of(
            Fact.JMPIRUN, (settings() + " " + Text.shellWords(target.words())).strip(),
            Fact.IMAGE, image,
            Fact.HARDWARE, hardware,
            Fact.JVM, Text.list(hosts.stream().map(Host::jvm).distinct().toList()),
            Fact.VERSION, Jmpirun.version()));
  }
}
