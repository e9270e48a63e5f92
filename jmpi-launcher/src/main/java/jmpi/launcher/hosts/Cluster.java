package jmpi.launcher.hosts;

import static java.util.Objects.requireNonNull;

import java.security.Security;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.binding.Policy;
import jmpi.launcher.binding.Topology;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.scheduler.Kubeflow;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Container;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;
import jmpi.launcher.ssh.SshShell;
import jmpi.launcher.staging.CommandShell;
import jmpi.launcher.staging.RemoteShell;
import jmpi.launcher.staging.Stager;
import org.jspecify.annotations.Nullable;

/** The hosts of one job, as its flags and its scheduler give them. */
public final class Cluster implements AutoCloseable {
  private final List<HostOptions> programs;
  private final HostOptions job;
  private final Map<String, String> environment;
  private final Duration hostTimeout;
  private final Duration wait;
  private final @Nullable Allocation allocation;
  private final List<HostList> lists = new ArrayList<>();
  private final Optional<Container> container;

  /** This machine, under each of its names, where its agent runs in a container. */
  private final Set<Host> containedHere = ConcurrentHashMap.newKeySet();

  private @Nullable Map<String, Host> resolved;
  private @Nullable Stager stager;

  private Cluster(List<HostOptions> programs, Map<String, String> environment, Duration timeout) {
    this.programs = programs;
    this.job = programs.getFirst();
    this.environment = environment;
    this.hostTimeout = timeout;
    this.container = job.containers.container();
    this.wait =
        job.waitSeconds == null
            ? Kubeflow.waitForWorkers(environment)
            : Duration.ofSeconds(job.waitSeconds);
    if (wait.isPositive()) {
      // Java would remember for 10 s that a name did not resolve. It reads this at its first
      // look-up.
      Security.setProperty("networkaddress.cache.negative.ttl", "0");
    }
    this.allocation = Allocation.detect(environment).orElse(null);
    Map<String, HostList> shared = new HashMap<>();
    for (HostOptions program : programs) {
      lists.add(listOf(program, shared));
    }
  }

  /** Programs share the slots of one hostfile, while each -host brings slots of its own. */
  private HostList listOf(HostOptions program, Map<String, HostList> shared) {
    if (!lists.isEmpty() && !program.namesHosts()) {
      return lists.getFirst();
    }
    String key = program.hostLists.toString().concat(String.valueOf(program.hostfile));
    HostList list = program.ownsHostLists ? null : shared.get(key);
    if (list == null) {
      list = HostList.of(program, allocation, environment);
    }
    if (!program.ownsHostLists) {
      shared.put(key, list);
    }
    return list;
  }

  /**
   * Reads the hostfiles or the allocation.
   *
   * @param programs the flags of each program; the first has those that hold for the whole job
   * @param hostTimeout how long a host may be silent while it is being reached
   */
  public static Cluster of(
      List<HostOptions> programs, Map<String, String> environment, Duration hostTimeout) {
    return new Cluster(programs, environment, hostTimeout);
  }

  /** The host of each rank. Hosts whose slots are not stated are asked for their cores. */
  public List<Placement> place(List<OptionalInt> ranksPerProgram) {
    return place(ranksPerProgram, resolved(), this::ask);
  }

  /** As {@link #place}, but with no use of the network, and a notice for what it has to guess. */
  public List<Placement> preview(List<OptionalInt> ranksPerProgram, Consumer<String> notice) {
    int ranks = ranksPerProgram.stream().mapToInt(count -> count.orElse(0)).sum();
    return place(
        ranksPerProgram,
        byKey(entries(), false),
        (level, hosts) -> guess(level, hosts, ranks, notice));
  }

  private List<Placement> place(
      List<OptionalInt> ranks, Map<String, Host> hosts, Planner.Hardware hardware) {
    List<Planner.Demand> demands = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      String mapBy = mapBy(programs.get(i)).or(() -> mapBy(job)).orElse("slot");
      Mapping mapping = Mapping.parse(mapBy);
      String flag = mapping.level() == Level.NODE ? "-ppn " + mapping.ranksPerPart() : mapBy;
      demands.add(new Planner.Demand(lists.get(i), mapping, flag, ranks.get(i)));
    }
    bindingPolicy(1); // Refuses a wrong --bind-to before any host is asked.
    return new Planner(entry -> requireNonNull(hosts.get(entry.key())), hardware, oversubscribes())
        .place(demands);
  }

  /** What decides the hosts of a program's ranks; -ppn leaves --map-by to work within a host. */
  private static Optional<String> mapBy(HostOptions options) {
    if (options.ranksPerHost == null) {
      return Optional.ofNullable(options.mapBy);
    }
    if (options.ranksPerHost < 1 || options.ranksPerHost > 999_999) {
      throw LaunchException.usage("-ppn must be from 1 to 999999, not " + options.ranksPerHost);
    }
    return Optional.of("ppr:" + options.ranksPerHost + ":node");
  }

  boolean oversubscribes() {
    return programs.stream()
        .anyMatch(
            p -> p.oversubscribe || (p.mapBy != null && Mapping.parse(p.mapBy).oversubscribe()));
  }

  /** Every host, once, whether or not a rank will run on it. */
  public List<Host> hosts() {
    return List.copyOf(resolved().values());
  }

  HostList firstList() {
    return lists.getFirst();
  }

  /** What the first program's hostfile or script says now. */
  HostList readAgain() {
    return HostList.of(job, allocation, environment);
  }

  Mapping firstMapping() {
    return Mapping.parse(mapBy(job).orElse("slot"));
  }

  /** The host that an entry means, also one that the job did not begin with. */
  Host resolve(HostEntry entry) {
    return requireNonNull(resolve(List.of(entry)).get(entry.key()));
  }

  /** What agents need to know to bind the ranks of a job of that size; empty if nothing. */
  public List<String> bindingPolicy(int ranks) {
    Mapping mapping = job.mapBy == null ? null : Mapping.parse(job.mapBy);
    return Policy.of(
            mapping, job.bindTo, ranks, oversubscribes(), job.reportBindings, job.nearestGpus)
        .words();
  }

  /** Whether ranks run in containers. */
  public boolean hasContainers() {
    return container.isPresent();
  }

  /** Starts agents on the hosts that are not local. */
  public AgentStarter starter() {
    return stager();
  }

  @Override
  public synchronized void close() {
    if (stager != null) {
      stager.close();
    }
  }

  private synchronized Stager stager() {
    if (stager == null) {
      stager =
          new Stager(
              container.isPresent() ? new Shells(containedHere::contains, this::shell) : shell(),
              hostTimeout,
              container);
    }
    return stager;
  }

  private RemoteShell shell() {
    if (job.launchAgent != null) {
      return CommandShell.ofLaunchAgent(job.launchAgent);
    }
    Optional<RemoteShell> schedulers =
        allocation == null ? Optional.empty() : allocation.shell(hostTimeout);

    return schedulers.orElseGet(
        () -> SshShell.open(job.sshConfig, job.sshOptions, environment, hostTimeout, wait));
  }

  private Map<String, Host> resolved() {
    if (resolved == null) {
      resolved = resolve(entries());
    }
    return resolved;
  }

  private Map<String, Host> resolve(List<HostEntry> entries) {
    // The names given to a scheduler or a launch agent need not be known to a name server.
    Map<String, Host> hosts = byKey(entries, allocation == null && job.launchAgent == null);
    if (container.isPresent()) {
      hosts.replaceAll((_, host) -> host.local() ? contained(host) : host);
    }
    return hosts;
  }

  /** An agent in a container cannot be inside jmpirun, so it is started as if on another host. */
  private Host contained(Host here) {
    Host host = new Host(here.name(), null, 0, false);
    containedHere.add(host);
    return host;
  }

  private List<HostEntry> entries() {
    List<HostEntry> entries = new ArrayList<>();
    lists.forEach(list -> entries.addAll(list.entries()));
    return entries;
  }

  private Map<String, Host> byKey(List<HostEntry> entries, boolean lookUp) {
    Map<String, Host> hosts = new LinkedHashMap<>();
    entries.forEach(entry -> hosts.putIfAbsent(entry.key(), host(entry)));
    List<Host> doubtful =
        hosts.values().stream()
            .filter(h -> !h.local() && h.user() == null && h.port() == 0)
            .toList();
    if (lookUp && !doubtful.isEmpty()) {
      Map<Host, Boolean> local = AllAtOnce.ask(doubtful, h -> ThisMachine.answersTo(h.name()));
      hosts.replaceAll(
          (_, h) -> local.getOrDefault(h, false) ? new Host(h.name(), null, 0, true) : h);
    }
    return hosts;
  }

  private Host host(HostEntry entry) {
    Optional<HostEntry> granted =
        allocation == null
            ? Optional.empty()
            : allocation.find(name -> ThisMachine.sameHost(name, entry.name()));
    if (allocation != null && granted.isPresent()) {
      // Schedulers know a host by their own spelling only.
      String name = granted.get().name();
      return new Host(name, null, 0, allocation.runsJmpirun(name));
    }
    // A user or a port asks for a login, even to this machine.
    boolean local = entry.user() == null && entry.port() == 0 && ThisMachine.isCalled(entry.name());
    return new Host(entry.name(), entry.user(), entry.port(), local);
  }

  ToIntFunction<Host> ask(Level level, List<Host> hosts) {
    Map<Host, Integer> counts =
        AllAtOnce.ask(
            hosts,
            h ->
                h.local() || containedHere.contains(h)
                    ? localCount(level)
                    : stager().topology(h).count(level));
    return host -> requireNonNull(counts.get(host));
  }

  private static ToIntFunction<Host> guess(
      Level level, List<Host> hosts, int ranks, Consumer<String> notice) {
    List<Host> unknown = hosts.stream().filter(host -> !host.local()).toList();
    int here = localCount(level);
    if (unknown.isEmpty()) {
      return _ -> here;
    }
    int there = level == Level.CORE ? Math.max(Math.ceilDiv(ranks, unknown.size()), 1) : here;
    notice.accept(
        "a real run asks %s%s how many %ss there are; this one supposes %d a host"
            .formatted(
                unknown.getFirst().name(), unknown.size() > 1 ? " and others" : "", level, there));
    return host -> host.local() ? here : there;
  }

  /** A container's CPU quota shows in the JVM's count of processors, and not in the topology. */
  private static int localCount(Level level) {
    return Math.min(Topology.local().count(level), Runtime.getRuntime().availableProcessors());
  }
}
