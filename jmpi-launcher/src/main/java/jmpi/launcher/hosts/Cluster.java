package jmpi.launcher.hosts;

import static java.util.Objects.requireNonNull;

import java.security.Security;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.options.Option;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.spi.AgentStarter;
import jmpi.launcher.spi.Container;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.Placement;
import jmpi.launcher.spi.Waits;
import jmpi.launcher.staging.RemoteShell;
import jmpi.launcher.staging.Stager;
import org.jspecify.annotations.Nullable;

/** The hosts of one job, as its flags and its scheduler give them. */
public final class Cluster implements AutoCloseable {
  private final List<HostOptions> programs;
  private final HostOptions job;
  private final Map<String, String> environment;
  private final Duration hostTimeout;
  private final LoginOptions logins;
  private final Waits waits;
  private final @Nullable Allocation allocation;
  private final List<HostList> lists = new ArrayList<>();
  private final Optional<Container> container;

  /** This machine, under each of its names, where its agent runs in a container. */
  private final Set<Host> containedHere = ConcurrentHashMap.newKeySet();

  private @Nullable Map<String, Host> resolved;
  private volatile @Nullable List<Host> placedOn;
  private @Nullable Stager stager;

  private Cluster(
      List<HostOptions> programs, Map<String, String> environment, Duration timeout, Waits waits) {
    this.waits = waits;
    this.programs = programs;
    this.job = programs.getFirst();
    this.environment = environment;
    this.hostTimeout = timeout;
    this.container = new ContainerOptions(job.given).container();
    this.allocation = Allocation.detect(environment).orElse(null);
    this.logins = new LoginOptions(job.given, environment, allocation);
    if (logins.wait.isPositive()) {
      // Java would remember for 10 s that a name did not resolve. It reads this at its first
      // look-up.
      Security.setProperty("networkaddress.cache.negative.ttl", "0");
    }
    Map<String, HostList> shared = new HashMap<>();
    for (HostOptions program : programs) {
      lists.add(listOf(program, shared));
    }
  }

  /** Programs share a rankfile, and the slots of one hostfile. Each -host brings its own slots. */
  private HostList listOf(HostOptions program, Map<String, HostList> shared) {
    if (!lists.isEmpty() && (!program.namesHosts() || !firstList().cpusOfRank().isEmpty())) {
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
      List<HostOptions> programs,
      Map<String, String> environment,
      Duration hostTimeout,
      Waits waits) {
    return new Cluster(programs, environment, hostTimeout, waits);
  }

  /** The host of each rank. Hosts whose slots are not stated are asked for their cores. */
  public List<Placement> place(List<OptionalInt> ranksPerProgram, Consumer<String> notice) {
    List<Placement> placements = place(ranksPerProgram, resolved(), this::askAbout, notice);
    placedOn = placements.stream().map(Placement::host).toList();
    return placements;
  }

  /** As {@link #place}, but with no use of the network, and a notice for what it has to guess. */
  public List<Placement> preview(List<OptionalInt> ranksPerProgram, Consumer<String> notice) {
    int ranks = ranksPerProgram.stream().mapToInt(count -> count.orElse(0)).sum();
    Map<String, Host> hosts = byKey(entries(), false);
    return place(ranksPerProgram, hosts, new Guess(hosts, ranks, notice), notice);
  }

  private List<Placement> place(
      List<OptionalInt> ranks,
      Map<String, Host> hosts,
      Planner.Hardware hardware,
      Consumer<String> notice) {
    List<Planner.Demand> demands = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      HostOptions own = programs.get(i);
      HostOptions mapper = own.choosesMapping() ? own : job;
      demands.add(
          new Planner.Demand(
              lists.get(i),
              mapper.acrossHosts(),
              (own.given.has(Option.RANK_BY) ? own : job).ranking(mapper.mapping()),
              mapper.mappingOption(),
              ranks.get(i)));
    }
    bindingPolicy(1); // Refuses a wrong --bind-to before any host is asked.
    return new Planner(entry -> requireNonNull(hosts.get(entry.key())), hardware, excess(), notice)
        .place(demands);
  }

  /** The rule that any program asks for; of two, the later in the list of rules. */
  private Planner.Excess excess() {
    Planner.Excess excess = Planner.Excess.REFUSED_ON_NAMED_HOSTS;
    for (HostOptions program : programs) {
      excess = program.excess().compareTo(excess) > 0 ? program.excess() : excess;
    }
    return excess;
  }

  boolean oversubscribes() {
    return excess() == Planner.Excess.SHARED;
  }

  /**
   * Every host with its slots.
   *
   * @param asking whether hosts that state none are asked for their cores
   */
  public List<HostEntry> allocation(boolean asking) {
    List<HostEntry> entries = entries();
    if (!asking) {
      return entries;
    }
    ToIntFunction<Host> cpus =
        askAbout(job.mapping().cpu(), entries.stream().filter(e -> e.slots().isEmpty()).toList());
    return entries.stream()
        .map(e -> e.slots().isPresent() ? e : e.withSlots(cpus.applyAsInt(hostOf(e))))
        .toList();
  }

  /** The hosts of each component of a heterogeneous batch job, in order; otherwise none. */
  public List<List<String>> components() {
    return allocation == null ? List.of() : allocation.components();
  }

  private Host hostOf(HostEntry entry) {
    return requireNonNull(resolved().get(entry.key()));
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
    return job.acrossHosts();
  }

  /** The host that an entry means, also one that the job did not begin with. */
  Host resolve(HostEntry entry) {
    return requireNonNull(resolve(List.of(entry)).get(entry.key()));
  }

  /** What agents need to know to bind the ranks of a job of that size; empty if nothing. */
  public List<String> bindingPolicy(int ranks) {
    return job.binding(ranks, oversubscribes(), firstList().cpusOfRank()).words();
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
              container,
              waits);
    }
    return stager;
  }

  private RemoteShell shell() {
    return logins.shell(hostTimeout, allocation == null ? List.of() : expectedHosts());
  }

  /** The other hosts that ranks have been placed on, or all if the job's size is open. */
  private List<String> expectedHosts() {
    List<Host> hosts = placedOn;
    return (hosts != null ? hosts : hosts())
        .stream()
            .filter(host -> !host.local() && !containedHere.contains(host))
            .map(Host::name)
            .distinct()
            .toList();
  }

  private Map<String, Host> resolved() {
    if (resolved == null) {
      resolved = resolve(entries());
    }
    return resolved;
  }

  private Map<String, Host> resolve(List<HostEntry> entries) {
    Map<String, Host> hosts = byKey(entries, logins.namesAreAddresses());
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
    Set<HostList> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (HostList list : lists) {
      if (seen.add(list)) {
        entries.addAll(list.entries());
      }
    }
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
      Map<Host, Boolean> local = AllAtOnce.ask(doubtful, this::isThisMachine);
      hosts.replaceAll(
          (_, h) -> local.getOrDefault(h, false) ? new Host(h.name(), null, 0, true) : h);
    }
    return hosts;
  }

  private boolean isThisMachine(Host host) {
    waits.begin(host.name(), "to be found by the name server");
    try {
      return ThisMachine.answersTo(host.name());
    } finally {
      waits.end(host.name());
    }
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

  private ToIntFunction<Host> askAbout(Level level, List<HostEntry> entries) {
    return ask(level, entries.stream().map(this::hostOf).distinct().toList());
  }

  ToIntFunction<Host> ask(Level level, List<Host> hosts) {
    Map<Host, Integer> counts =
        AllAtOnce.ask(
            hosts,
            h ->
                h.local() || containedHere.contains(h)
                    ? ThisMachine.count(level)
                    : stager().topology(h).count(level));
    return host -> requireNonNull(counts.get(host));
  }
}
