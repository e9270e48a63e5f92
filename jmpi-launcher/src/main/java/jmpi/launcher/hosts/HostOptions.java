package jmpi.launcher.hosts;

import java.nio.file.Path;
import java.util.List;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import org.jspecify.annotations.Nullable;

/** jmpirun's flags that say where ranks run and how hosts are reached. */
public final class HostOptions {
  final @Nullable Path hostfile;
  final List<String> hostLists;

  /** Whether -host stands with this program, and not before --app for all programs. */
  final boolean ownsHostLists;

  final @Nullable String discovery;
  final @Nullable Integer ranksPerHost;
  final @Nullable String mapBy;
  final boolean oversubscribe;
  final @Nullable String bindTo;
  final boolean reportBindings;
  final boolean nearestGpus;
  final @Nullable String launchAgent;
  final @Nullable Path sshConfig;
  final List<String> sshOptions;
  final @Nullable Integer waitSeconds;
  final ContainerOptions containers;

  public HostOptions(Options given) {
    hostfile = given.path(Option.HOSTFILE);
    ownsHostLists = given.isOwn(Option.HOSTS);
    hostLists = given.nearest(Option.HOSTS);
    discovery = given.text(Option.DISCOVER_HOSTS);
    ranksPerHost = given.integer(Option.RANKS_PER_HOST);
    mapBy = given.text(Option.MAP_BY);
    oversubscribe = given.has(Option.OVERSUBSCRIBE);
    bindTo = given.text(Option.BIND_TO);
    reportBindings = given.has(Option.REPORT_BINDINGS);
    nearestGpus = given.has(Option.NEAREST_GPUS);
    launchAgent = given.text(Option.LAUNCH_AGENT);
    sshConfig = given.path(Option.SSH_CONFIG);
    sshOptions = given.all(Option.SSH_OPTION);
    waitSeconds = given.integer(Option.WAIT_FOR_HOSTS);
    containers = new ContainerOptions(given);
  }

  /** Whether a script gives the hosts. */
  public boolean discovers() {
    return discovery != null;
  }

  boolean namesHosts() {
    return hostfile != null || discovers() || !hostLists.isEmpty();
  }
}
