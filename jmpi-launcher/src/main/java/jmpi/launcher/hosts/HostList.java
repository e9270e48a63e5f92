package jmpi.launcher.hosts;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.hostfile.Hostfile;
import jmpi.launcher.scheduler.Allocation;
import jmpi.launcher.scheduler.Kubeflow;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that one or more of a job's programs may use.
 *
 * @param source where they came from, for messages
 */
record HostList(String source, List<HostEntry> entries) {
  /** The hosts of a job that names none. */
  static final HostList THIS_MACHINE =
      new HostList(
          "this machine",
          List.of(
              new HostEntry(Host.LOCAL.name(), null, 0, OptionalInt.empty(), OptionalInt.empty())));

  /** The hosts that the flags name; failing that the scheduler's, Kubeflow's or this machine. */
  static HostList of(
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
