package jmpi.launcher.hosts;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.hostfile.Rankfile;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.scheduler.Kubeflow;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that one or more of a job's programs may use.
 *
 * @param source where they came from, for messages
 * @param sequence each rank's host, where the user has listed those; otherwise empty
 * @param cpusOfRank what a rankfile binds each rank to; otherwise empty
 */
record HostList(
    String source, List<HostEntry> entries, List<HostEntry> sequence, List<String> cpusOfRank) {
  /** The hosts of a job that names none. */
  static final HostList THIS_MACHINE =
      new HostList(
          "this machine",
          List.of(
              new HostEntry(Host.LOCAL.name(), null, 0, OptionalInt.empty(), OptionalInt.empty())));

  HostList(String source, List<HostEntry> entries) {
    this(source, entries, List.of(), List.of());
  }

  /** The hosts of a program with these options. */
  static HostList of(
      HostOptions options, @Nullable Allocation allocation, Map<String, String> environment) {
    HostList hosts = available(options, allocation, environment);
    if (options.avoidsThisMachine()) {
      hosts = hosts.withoutThisMachine();
    }
    Path rankfile = options.rankfile();
    if (rankfile != null) {
      List<Rankfile.Entry> ranks = Rankfile.read(rankfile, hosts.entries);
      return hosts.inSequence(
          "rankfile " + rankfile,
          ranks.stream().map(Rankfile.Entry::host).toList(),
          ranks.stream().map(Rankfile.Entry::cpus).toList(),
          allocation);
    }
    return options.mapping().kind() == Mapping.Kind.SEQUENCE
        ? hosts.lineByLine(options, allocation)
        : hosts;
  }

  /** The hosts that the flags name; failing that the scheduler's, Kubeflow's or this machine. */
  private static HostList available(
      HostOptions options, @Nullable Allocation allocation, Map<String, String> environment) {
    if (options.namesHosts()) {
      HostList named = named(options);
      return allocation == null ? named : named.within(allocation);
    }
    if (allocation != null) {
      return new HostList("the " + allocation.scheduler() + " allocation", allocation.hosts());
    }
    Optional<Path> provided = Kubeflow.hostfile(environment);
    return provided
        .map(file -> new HostList("hostfile " + file, Kubeflow.hosts(file, environment)))
        .orElse(THIS_MACHINE);
  }

  private static HostList named(HostOptions options) {
    if (options.discovery != null) {
      if (options.hostfile != null || !options.hostLists.isEmpty()) {
        throw LaunchException.usage("give --discover-hosts without -hostfile and -host");
      }
      return Discovery.run(options.discovery);
    }
    List<HostEntry> file = options.hostfile == null ? List.of() : Hostfile.read(options.hostfile);
    if (options.hostLists.isEmpty()) {
      return new HostList("hostfile " + options.hostfile, file);
    }
    String list = String.join(",", options.hostLists);
    return new HostList(
        "-host " + list, Hostfile.ofList(list).stream().map(host -> login(host, file)).toList());
  }

  /** With both flags, -host picks hosts and slots, and the file says how to log in. */
  private static HostEntry login(HostEntry picked, List<HostEntry> file) {
    return file.stream()
        .filter(line -> picked.user() == null && line.name().equalsIgnoreCase(picked.name()))
        .map(h -> new HostEntry(picked.name(), h.user(), h.port(), picked.slots(), h.maxSlots()))
        .findFirst()
        .orElse(picked);
  }

  private HostList withoutThisMachine() {
    Map<HostEntry, Boolean> here =
        AllAtOnce.ask(
            entries,
            host -> ThisMachine.isCalled(host.name()) || ThisMachine.answersTo(host.name()));
    List<HostEntry> others = entries.stream().filter(h -> !here.getOrDefault(h, false)).toList();
    if (others.isEmpty()) {
      throw LaunchException.usage("--nolocal leaves no host; name others with --hostfile");
    }
    return new HostList(source + " without this machine", others);
  }

  /** For --map-by seq. Where there are no lines, each slot counts as one. */
  private HostList lineByLine(HostOptions options, @Nullable Allocation allocation) {
    String named = options.mapping().file();
    Path file = named.isEmpty() ? options.hostfile : Path.of(named);
    if (file != null && (options.hostLists.isEmpty() || !named.isEmpty())) {
      return inSequence("hostfile " + file, Hostfile.readLines(file), List.of(), allocation);
    }
    List<HostEntry> items =
        options.hostLists.isEmpty()
            ? entries
            : Hostfile.itemsOfList(String.join(",", options.hostLists));
    List<HostEntry> slots = new ArrayList<>();
    items.forEach(host -> slots.addAll(Collections.nCopies(host.slots().orElse(1), host)));
    return inSequence(source, slots, List.of(), allocation);
  }

  /** The hosts of a list of ranks, each with a slot a rank, and with any login that it has here. */
  private HostList inSequence(
      String from, List<HostEntry> ranks, List<String> cpus, @Nullable Allocation allocation) {
    Map<String, HostEntry> logins = new HashMap<>();
    Map<String, Integer> counts = new LinkedHashMap<>();
    List<HostEntry> inOrder = new ArrayList<>();
    for (HostEntry rank : ranks) {
      inOrder.add(
          logins.computeIfAbsent(rank.key(), _ -> rank.port() == 0 ? login(rank, entries) : rank));
      counts.merge(rank.key(), 1, Integer::sum);
    }
    List<HostEntry> hosts = new ArrayList<>();
    counts.forEach((key, count) -> hosts.add(requireNonNull(logins.get(key)).withSlots(count)));
    if (allocation != null) {
      new HostList(from, hosts).within(allocation); // Refuses any other host.
    }
    return new HostList(from, hosts, inOrder, cpus);
  }

  private HostList within(Allocation allocation) {
    return new HostList(source, entries.stream().map(host -> granted(host, allocation)).toList());
  }

  private HostEntry granted(HostEntry named, Allocation allocation) {
    Optional<HostEntry> granted = allocation.find(name -> ThisMachine.sameHost(name, named.name()));
    if (granted.isPresent()) {
      return named.slots().isPresent()
          ? named
          : named.withSlots(granted.get().slots().orElseThrow());
    }
    if (ThisMachine.isCalled(named.name())) {
      return named;
    }
    String some =
        allocation.hosts().stream().limit(8).map(HostEntry::name).collect(Collectors.joining(", "));
    throw LaunchException.usage(
        "%s names %s, which is not in the %s allocation (%s%s); leave the flag out to use all of it"
            .formatted(
                source,
                named.name(),
                allocation.scheduler(),
                some,
                allocation.hosts().size() > 8 ? ", ..." : ""));
  }

  /** Whether the user named no hosts. */
  @SuppressWarnings("ReferenceEquality") // Linking a record's equals would add to every start.
  boolean isUnnamed() {
    return this == THIS_MACHINE;
  }
}
