package jmpi.launcher.hosts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** jmpirun's flags that say where ranks run and how hosts are reached. */
public final class HostOptions {
  /** The flags that only the first of a job's programs may have. */
  public static final Set<String> FOR_WHOLE_JOB =
      Set.of(
          "--bind-to",
          "--discover-hosts",
          "--report-bindings",
          "--nearest-gpus",
          "--container",
          "--container-engine",
          "--container-option",
          "--launch-agent",
          "--ssh-config",
          "--ssh-option",
          "--wait-for-hosts");

  @Option(
      names = {"--hostfile", "--machinefile", "--machinesfile", "-f"},
      paramLabel = "FILE",
      description = "The hosts, in Open MPI's, MPICH's, PBS's, Grid Engine's or MPJ's format.")
  @Nullable Path hostfile;

  @Option(
      names = {"--host", "--hosts", "-H"},
      paramLabel = "LIST",
      description = "The hosts, as a,b:2. A name without a number is one slot.")
  List<String> hostLists = new ArrayList<>();

  @Option(
      names = "--discover-hosts",
      paramLabel = "CMD",
      description = "A shell command that prints the hosts. A malleable job follows its changes.")
  @Nullable String discovery;

  @Option(
      names = {"--ppn", "--npernode", "-N"},
      paramLabel = "N",
      description = "Run N ranks on each host.")
  @Nullable Integer ranksPerHost;

  @Option(
      names = "--map-by",
      paramLabel = "HOW",
      description =
          "slot (fill each host in turn; the default), node (go round the hosts), socket, numa,"
              + " core, hwthread or ppr:N:PART. Add :PE=N for N cores a rank.")
  @Nullable String mapBy;

  @Option(names = "--oversubscribe", description = "Allow more ranks than the hosts have slots.")
  boolean oversubscribe;

  @Option(
      names = "--bind-to",
      paramLabel = "PART",
      description =
          "Bind ranks and their memory: none (the default), socket, numa, core, hwthread.")
  @Nullable String bindTo;

  @Option(names = "--report-bindings", description = "Print where each rank is bound.")
  boolean reportBindings;

  @Option(
      names = "--nearest-gpus",
      description = "Put each rank's nearest GPUs in CUDA_VISIBLE_DEVICES.")
  boolean nearestGpus;

  @Option(
      names = "--launch-agent",
      paramLabel = "CMD",
      description = "Reach hosts by running CMD HOST /bin/sh, such as with the system's ssh.")
  @Nullable String launchAgent;

  @Option(
      names = "--ssh-config",
      paramLabel = "FILE",
      description = "Read this SSH configuration instead of the usual ones, as ssh -F does.")
  @Nullable Path sshConfig;

  @Option(
      names = "--ssh-option",
      paramLabel = "NAME=VALUE",
      description = "As ssh -o, such as StrictHostKeyChecking=accept-new.")
  List<String> sshOptions = new ArrayList<>();

  @Option(
      names = "--wait-for-hosts",
      paramLabel = "SECONDS",
      description =
          "Keep trying hosts that SSH cannot find or reach yet (default: 0; 120 under Kubeflow).")
  @Nullable Integer waitSeconds;

  @Mixin final ContainerOptions containers = new ContainerOptions();

  /** No flag set. */
  public HostOptions() {}

  /** Whether a script gives the hosts. */
  public boolean discovers() {
    return discovery != null;
  }

  boolean namesHosts() {
    return hostfile != null || discovers() || !hostLists.isEmpty();
  }
}
