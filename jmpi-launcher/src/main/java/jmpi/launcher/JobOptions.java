package jmpi.launcher;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.launcher.protocol.NetworkRules;
import jmpi.launcher.protocol.Subnet;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that hold for a whole job. */
final class JobOptions {
  private static final List<String> TRANSPORTS = List.of("auto", "shm", "tcp", "threads");
  private static final int MAX_PORT = 65_535;

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "auto (shared memory on a host, TCP between hosts), shm, tcp or threads.")
  @Nullable String transport;

  @Option(names = "-dev", hidden = true)
  @Nullable String mpjDevice;

  @Option(
      names = {"--tag-output", "--prepend-rank"},
      description = "Begin each line of output with its rank.")
  boolean tagOutput;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End the job after this time, with status 124.")
  double timeout;

  @Option(
      names = "--check",
      description = "Find calls that do not match, and other errors in the use of MPI.")
  boolean check;

  @Option(
      names = "--deadlock-interval",
      paramLabel = "SECONDS",
      description =
          "How long all ranks must stand still to be a deadlock; 0 for never. Default: 2.")
  double deadlockInterval = 2;

  @Option(
      names = "--host-timeout",
      paramLabel = "SECONDS",
      description = "End the job when a host is silent for this time. Default: 15.")
  double hostTimeout = 15;

  @Option(
      names = {"--if-include", "--iface"},
      paramLabel = "LIST",
      description = "The interfaces or subnets to use, best first: ib0,eth*,10.1.0.0/16.")
  String include = "";

  @Option(names = "--if-exclude", paramLabel = "LIST", description = "Those not to use.")
  String exclude = "";

  @Option(
      names = "--port-range",
      paramLabel = "LOW-HIGH",
      description = "The ports at which hosts listen for each other.")
  @Nullable String portRange;

  @Option(names = "--encrypt", description = "Put traffic between ranks over TCP under TLS.")
  boolean encrypt;

  @Mixin final ProfileOptions profile = new ProfileOptions();
  @Mixin final DebugOptions debug = new DebugOptions();

  @Option(names = "--dry-run", description = "Print each rank's host, and start nothing.")
  boolean dryRun;

  @Option(names = "--check-hosts", description = "Print what each host has and can reach.")
  boolean checkHosts;

  @Option(names = "--build-cache", description = "Make jobs from this copy of jmpi start sooner.")
  boolean buildCache;

  @Option(
      names = {"--mca", "--gmca", "--prtemca", "--pmixmca"},
      arity = "2",
      hidden = true)
  List<String> mca = new ArrayList<>();

  @Option(names = "-genv", arity = "2", hidden = true)
  List<String> namesAndValues = new ArrayList<>();

  @Option(names = "--allow-run-as-root", hidden = true)
  boolean allowRunAsRoot;

  @Option(
      names = {"--help", "-h"},
      description = "Print this help.")
  boolean help;

  @Option(
      names = {"--version", "-V"},
      description = "Print the version.")
  boolean version;

  /** The transport that the user chose, if any. */
  Optional<String> transport() {
    String given = transport != null ? transport : System.getenv("JMPI_TRANSPORT");
    if (given != null && !TRANSPORTS.contains(given.toLowerCase(Locale.ROOT))) {
      throw LaunchException.usage(
          "the transport is one of " + String.join(", ", TRANSPORTS) + ", not '" + given + "'");
    }
    if (given == null && "multicore".equals(mpjDevice)) {
      return Optional.of("threads");
    }
    return Optional.ofNullable(given).map(name -> name.toLowerCase(Locale.ROOT));
  }

  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    transport().ifPresent(name -> settings.put("transport", name));
    NetworkRules rules = network();
    if (rules.lowPort() > 0) {
      settings.put("tcp.ports", rules.lowPort() + "-" + rules.highPort());
    }
    if (encrypt) {
      settings.put("encrypt", "true");
    }
    settings.putAll(profile.settings());
    settings.putAll(debug.settings());
    if (check) {
      settings.put(CheckReport.SETTING, Boolean.toString(deadlockMillis() > 0));
    }
    return settings;
  }

  long timeoutMillis() {
    return timeout == 0 ? 0 : millis("--timeout", timeout);
  }

  long deadlockMillis() {
    return deadlockInterval == 0 ? 0 : millis("--deadlock-interval", deadlockInterval);
  }

  NetworkRules network() {
    int silence = (int) Math.min(Integer.MAX_VALUE, millis("--host-timeout", hostTimeout));
    String range = portRange != null ? portRange : System.getenv("JMPI_TCP_PORTS");
    List<Integer> ports = range == null ? List.of(0, 0) : ports(range);
    return new NetworkRules(
        interfaces(include), interfaces(exclude), ports.getFirst(), ports.getLast(), silence);
  }

  static long millis(String option, double seconds) {
    if (!(seconds > 0)) {
      throw LaunchException.usage(option + " takes a positive number of seconds, not " + seconds);
    }
    return (long) Math.ceil(seconds * 1000);
  }

  private static List<Integer> ports(String range) {
    if (range.matches("[0-9]{1,5}[-:][0-9]{1,5}")) {
      List<Integer> ends = Stream.of(range.split("[-:]", -1)).map(Integer::valueOf).toList();
      if (0 < ends.getFirst() && ends.getFirst() <= ends.getLast() && ends.getLast() <= MAX_PORT) {
        return ends;
      }
    }
    throw LaunchException.usage(
        "--port-range takes LOW-HIGH within 1 to 65535, such as 50000-50100, not '" + range + "'");
  }

  private static List<String> interfaces(String list) {
    List<String> rules =
        Stream.of(list.split(",", -1)).map(String::strip).filter(rule -> !rule.isEmpty()).toList();
    for (String rule : rules) {
      try {
        if (rule.contains("/")) {
          Objects.requireNonNull(Subnet.parse(rule));
        }
      } catch (IllegalArgumentException e) {
        throw LaunchException.usage("'" + rule + "' is not a subnet such as 10.1.0.0/16");
      }
    }
    return rules;
  }
}
