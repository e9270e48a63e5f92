package jmpi.internal.bench.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import jmpi.internal.bench.BenchException;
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

  /** What to call this setting in results, unless the user says. */
  public String environment() {
    return cluster != null ? "kubernetes" : image != null ? "container" : "local";
  }

  /** Whether jmpirun is to put ranks in containers. */
  public boolean hasContainer() {
    return image != null;
  }

  /** The hostfile as commands know it, if there is one. */
  public Optional<Path> hostfile() {
    return cluster == null ? hosts.hostfile() : Optional.of(MpiCluster.HOSTFILE);
  }

  /** jmpirun with these options. The notices say what a job on Kubernetes is waiting for. */
  public Jmpirun jmpirun(Consumer<String> notices) {
    if (cluster == null) {
      if (namespace != null || kubeconfig != null) {
        throw BenchException.badInput("--namespace and --kubeconfig need --mpicluster");
      }
      return hosts.jmpirun().with(image == null ? List.of() : List.of("--container", image));
    }
    if (image != null || hosts.hostfile().isPresent()) {
      throw BenchException.badInput(
          "an MpiCluster has its own hosts and image; leave out --hostfile and --container");
    }
    List<String> options = new ArrayList<>();
    if (kubeconfig != null) {
      options.add("--kubeconfig=" + kubeconfig);
    }
    if (namespace != null) {
      options.add("--namespace=" + namespace);
    }
    return new Jmpirun(
        hosts.words, Optional.of(new MpiCluster(cluster, new Kubectl(options), notices)));
  }
}
