package jmpi.internal.bench.launch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jmpi.internal.text.CommandException;

/**
 * Where jobs run: on bare hosts, in containers on them, or on Kubernetes. What the user did not
 * give is empty.
 *
 * @param words for jmpirun's options
 * @param cluster an MpiCluster's clusterName
 */
public record Target(
    String hostfile,
    List<String> words,
    String image,
    String cluster,
    String namespace,
    String kubeconfig) {

  /** This target, completed from a common one, whose words for jmpirun come first. */
  public Target over(Target common) {
    return new Target(
        either(hostfile, common.hostfile),
        Stream.concat(common.words.stream(), words.stream()).toList(),
        either(image, common.image),
        either(cluster, common.cluster),
        either(namespace, common.namespace),
        either(kubeconfig, common.kubeconfig));
  }

  private static String either(String own, String common) {
    return own.isEmpty() ? common : own;
  }

  /** This target with its placeholders filled in. */
  public Target filledBy(UnaryOperator<String> values) {
    return new Target(
        values.apply(hostfile),
        words.stream().map(values).toList(),
        values.apply(image),
        values.apply(cluster),
        values.apply(namespace),
        values.apply(kubeconfig));
  }

  /** This target with the placeholders in its words for jmpirun filled in. */
  public Target withWordsFilledBy(UnaryOperator<String> values) {
    return new Target(
        hostfile, words.stream().map(values).toList(), image, cluster, namespace, kubeconfig);
  }

  /** What to call this setting in results, unless the user says. */
  public String label() {
    return !cluster.isEmpty() ? "kubernetes" : !image.isEmpty() ? "container" : "local";
  }

  /** The hostfile as commands know it, if there is one. */
  public Optional<Path> hostfilePath() {
    if (!cluster.isEmpty()) {
      return Optional.of(MpiCluster.HOSTFILE);
    }
    return hostfile.isEmpty() ? Optional.empty() : Optional.of(Path.of(hostfile).toAbsolutePath());
  }

  /** The jmpirun that starts jobs there. The notices say what a job on Kubernetes waits for. */
  public Jmpirun jmpirun(Consumer<String> notices) {
    if (!cluster.isEmpty()) {
      return new Jmpirun(words, Optional.of(new MpiCluster(cluster, kubectl(), notices)));
    }
    if (!namespace.isEmpty() || !kubeconfig.isEmpty()) {
      throw CommandException.badInput("--namespace and --kubeconfig need --mpicluster");
    }
    List<String> common = new ArrayList<>();
    hostfilePath().ifPresent(file -> common.addAll(List.of("-hostfile", file.toString())));
    common.addAll(words);
    if (!image.isEmpty()) {
      common.addAll(List.of("--container", image));
    }
    return new Jmpirun(common);
  }

  private Kubectl kubectl() {
    if (!image.isEmpty() || !hostfile.isEmpty()) {
      throw CommandException.badInput(
          "an MpiCluster has its own hosts and image; leave out --hostfile and --container");
    }
    List<String> options = new ArrayList<>();
    if (!kubeconfig.isEmpty()) {
      options.add("--kubeconfig=" + kubeconfig);
    }
    if (!namespace.isEmpty()) {
      options.add("--namespace=" + namespace);
    }
    return new Kubectl(options);
  }
}
