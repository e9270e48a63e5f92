package jmpi.launcher.hosts;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.binding.Ranking;
import jmpi.launcher.binding.Request;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.LaunchException;
import org.jspecify.annotations.Nullable;

/** The options that say where one program's ranks run. */
public final class HostOptions {
  private static final int MAX_COUNT = 999_999;

  /** MPJ Express's devices that run on the hosts of a file, by default this one. */
  private static final List<String> CLUSTER_DEVICES = List.of("niodev", "hybdev", "mxdev");

  private static final String MACHINES = "machines";

  final Options given;
  final @Nullable Path hostfile;
  final List<String> hostLists;
  final @Nullable String discovery;

  /** Whether -host stands with this program, and not before --app for all programs. */
  final boolean ownsHostLists;

  /** MPJ Express knows no slots, and gives each host an equal block of ranks. */
  private final boolean likeMpjrun;

  public HostOptions(Options given) {
    this.given = given;
    hostLists = given.nearest(Option.HOSTS);
    ownsHostLists = given.isOwn(Option.HOSTS);
    discovery = given.text(Option.DISCOVER_HOSTS);
    boolean forCluster =
        CLUSTER_DEVICES.contains(given.text(Option.DEVICE, ""))
            && hostLists.isEmpty()
            && discovery == null;
    Path named = given.path(Option.HOSTFILE);
    hostfile =
        named == null && forCluster && Files.exists(Path.of(MACHINES)) ? Path.of(MACHINES) : named;
    likeMpjrun = forCluster && hostfile != null && !choosesMapping();
  }

  /** Whether a script gives the hosts. */
  public boolean discovers() {
    return discovery != null;
  }

  /** Whether the options fix each rank's number or place, which a job of open size cannot keep. */
  public boolean fixesOrder() {
    Mapping.Kind kind = mapping().kind();
    return given.has(Option.RANK_BY)
        || given.has(Option.RANKFILE)
        || List.of(Mapping.Kind.SPAN, Mapping.Kind.SEQUENCE, Mapping.Kind.RANKFILE).contains(kind);
  }

  boolean namesHosts() {
    return hostfile != null || discovers() || !hostLists.isEmpty();
  }

  boolean choosesMapping() {
    return given.has(Option.MAP_BY)
        || given.has(Option.RANKS_PER_HOST)
        || given.has(Option.CPUS_PER_RANK);
  }

  /** --map-by, with the modifiers that other options stand for. */
  Mapping mapping() {
    StringBuilder text = new StringBuilder(given.text(Option.MAP_BY, likeMpjrun ? "node" : ""));
    if (given.has(Option.CPUS_PER_RANK)) {
      text.append(":PE=").append(count(Option.CPUS_PER_RANK));
    }
    if (given.has(Option.HWTHREAD_CPUS)) {
      text.append(":HWTCPUS");
    }
    return Mapping.parse(text.toString());
  }

  /** What decides the hosts of the ranks; -N leaves --map-by to work within a host. */
  Mapping acrossHosts() {
    return given.has(Option.RANKS_PER_HOST)
        ? Mapping.parse("ppr:" + count(Option.RANKS_PER_HOST) + ":node")
        : mapping();
  }

  /** The option that {@link #acrossHosts} came from, for messages. */
  String mappingOption() {
    return given.has(Option.RANKS_PER_HOST)
        ? "-N " + count(Option.RANKS_PER_HOST)
        : given.text(Option.MAP_BY, "");
  }

  Ranking ranking(Mapping mapping) {
    return Ranking.parse(given.text(Option.RANK_BY, likeMpjrun ? "slot" : ""), mapping);
  }

  /** The rankfile, if either option names one. */
  @Nullable Path rankfile() {
    Mapping mapping = mapping();
    return mapping.kind() == Mapping.Kind.RANKFILE
        ? Path.of(mapping.file())
        : given.path(Option.RANKFILE);
  }

  boolean avoidsThisMachine() {
    return given.has(Option.NO_LOCAL) || mapping().has(Mapping.Modifier.NOLOCAL);
  }

  Planner.Excess excess() {
    Mapping mapping = mapping();
    if (given.has(Option.OVERSUBSCRIBE) || mapping.has(Mapping.Modifier.OVERSUBSCRIBE)) {
      return Planner.Excess.SHARED;
    }
    if (given.has(Option.NO_OVERSUBSCRIBE) || mapping.has(Mapping.Modifier.NOOVERSUBSCRIBE)) {
      return Planner.Excess.REFUSED;
    }
    return likeMpjrun || given.has(Option.WRAP_HOSTS)
        ? Planner.Excess.WRAPPED
        : Planner.Excess.REFUSED_ON_NAMED_HOSTS;
  }

  Request binding(int ranks, boolean oversubscribe, List<String> cpusOfRank) {
    return new Request(
        mapping().toString(),
        given.text(Option.RANK_BY, ""),
        given.text(Option.BIND_TO, ""),
        given.text(Option.CPU_SET, ""),
        oversubscribe,
        given.has(Option.REPORT_BINDINGS),
        given.has(Option.NEAREST_GPUS),
        ranks,
        cpusOfRank);
  }

  private int count(Option option) {
    int count = given.integer(option, 0);
    if (count < 1 || count > MAX_COUNT) {
      throw LaunchException.usage(option + " must be from 1 to " + MAX_COUNT + ", not " + count);
    }
    return count;
  }
}
