package jmpi.launcher;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.internal.bootstrap.CheckReport;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.control.NetworkRules;
import jmpi.internal.control.Supervision;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.protocol.Subnet;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that hold for a whole job. */
final class JobOptions {
  /** The least grace period of ranks that have a profile to send. */
  private static final int PROFILE_GRACE_MILLIS = 2000;

  private static final List<String> TRANSPORTS = List.of("auto", "shm", "tcp", "threads", "ofi");
  private static final int MAX_PORT = 65_535;
  private static final int FIRST_FREE_PORT = 1024;

  final @Nullable String transport;
  final @Nullable String mpjDevice;
  final StreamOptions streams;
  final SignalOptions signals;
  final double timeout;
  final boolean check;
  final double deadlockInterval;
  final double hostTimeout;
  final String include;
  final String exclude;
  final @Nullable String portRange;
  final boolean encrypt;
  final ProfileOptions profile;
  final DebugOptions debug;
  final boolean dryRun;
  final boolean checkHosts;
  final boolean buildCache;
  final List<String> variables;
  final boolean displayMap;
  final boolean displayAllocation;
  final boolean verbose;
  final boolean exportAll;
  final @Nullable Integer portCount;
  final @Nullable String pidFile;
  final boolean help;
  final boolean version;

  JobOptions(Options given) {
    transport = given.text(Option.TRANSPORT);
    mpjDevice = given.text(Option.DEVICE);
    streams = new StreamOptions(given);
    signals = new SignalOptions(given);
    timeout = given.number(Option.TIMEOUT, 0);
    check = given.has(Option.CHECK);
    deadlockInterval = given.number(Option.DEADLOCK_INTERVAL, 2);
    hostTimeout = given.number(Option.HOST_TIMEOUT, 15);
    include = given.text(Option.IF_INCLUDE, "");
    exclude = given.text(Option.IF_EXCLUDE, "");
    portRange = given.text(Option.PORT_RANGE);
    encrypt = given.has(Option.ENCRYPT);
    profile = new ProfileOptions(given);
    debug = new DebugOptions(given);
    dryRun = given.has(Option.DRY_RUN);
    checkHosts = given.has(Option.CHECK_HOSTS);
    buildCache = given.has(Option.BUILD_CACHE);
    variables = given.all(Option.EXPORT);
    displayMap = given.has(Option.DISPLAY_MAP);
    displayAllocation = given.has(Option.DISPLAY_ALLOCATION);
    verbose = given.has(Option.VERBOSE);
    exportAll = given.has(Option.EXPORT_ALL);
    portCount = given.integer(Option.PORT_COUNT);
    pidFile = given.text(Option.REPORT_PID);
    help = given.has(Option.HELP);
    version = given.has(Option.VERSION);
  }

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
      if ("ofi".equals(settings.get("transport"))) {
        throw LaunchException.usage(
            "--transport ofi cannot encrypt; leave out --encrypt, or use --transport tcp");
      }
      settings.put("encrypt", "true");
    }
    settings.putAll(profile.settings());
    settings.putAll(debug.settings());
    settings.put(Settings.DEADLOCK_INTERVAL, Long.toString(deadlockMillis()).concat("e-3"));
    if (check) {
      settings.put(CheckReport.SETTING, Boolean.toString(deadlockMillis() > 0));
    }
    return settings;
  }

  Supervision supervision(int ranks) {
    int least = profile.folder == null ? 0 : PROFILE_GRACE_MILLIS;
    return new Supervision(
        streams.reader(ranks),
        streams.merges(),
        Math.max(signals.signalGraceMillis(), least),
        Math.max(signals.failureGraceMillis(), least));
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
    if (portCount != null) {
      if (portCount < 1 || portCount > MAX_PORT) {
        throw LaunchException.usage("--port-count takes 1 to 65535, not " + portCount);
      }
      ports = range == null ? List.of(FIRST_FREE_PORT, MAX_PORT) : ports;
      int low = ports.getFirst();
      ports = List.of(low, Math.min(ports.getLast(), low + portCount - 1));
    }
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
