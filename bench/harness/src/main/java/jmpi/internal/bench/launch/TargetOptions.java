package jmpi.internal.bench.launch;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that put jobs on bare hosts, in containers on them, or on Kubernetes. */
public final class TargetOptions {
  @Mixin LaunchOptions hosts = new LaunchOptions();

  @Option(
      names = "--container",
      paramLabel = "IMAGE",
      description = "Run each host's ranks in a container of this image.")
  @Nullable String image;

  @Option(
      names = "--mpicluster",
      paramLabel = "NAME",
      description = "Run on the MpiCluster with this clusterName, through kubectl.")
  @Nullable String cluster;

  @Option(names = "--namespace", paramLabel = "NAME", description = "The MpiCluster's namespace.")
  @Nullable String namespace;

  @Option(names = "--kubeconfig", paramLabel = "FILE", description = "As for kubectl.")
  @Nullable Path kubeconfig;

  /** What these options say. */
  public Target target() {
    return new Target(
        Objects.toString(hosts.hostfile, ""),
        List.copyOf(hosts.words),
        Objects.toString(image, ""),
        Objects.toString(cluster, ""),
        Objects.toString(namespace, ""),
        Objects.toString(kubeconfig, ""));
  }
}
