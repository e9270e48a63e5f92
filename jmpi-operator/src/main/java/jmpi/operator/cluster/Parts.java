package jmpi.operator.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Labels;

/** The objects that a cluster should have. Their number does not depend on that of its nodes. */
record Parts(MpiCluster cluster) {
  /** The name of each of them. */
  static String name(MpiCluster.Spec spec) {
    return spec.clusterName();
  }

  private MpiCluster.Spec spec() {
    return cluster.getSpec();
  }

  private ObjectMeta metadata() {
    return Labels.ownedBy(cluster, spec().clusterName(), name(spec()));
  }

  /** The names of the nodes' pods. */
  List<String> nodes() {
    return IntStream.range(0, spec().clusterNodesCount())
        .mapToObj(number -> name(spec()) + "-" + number)
        .toList();
  }

  Service service() {
    return new ServiceBuilder()
        .withMetadata(metadata())
        .withNewSpec()
        .withClusterIP("None")
        // A name that is asked for too early is remembered as missing.
        .withPublishNotReadyAddresses(true)
        .withSelector(PodSpecs.nodeLabels(spec().clusterName()))
        .endSpec()
        .build();
  }

  /** Lets in only the cluster's own pods. MPI listens on any port. */
  NetworkPolicy networkPolicy() {
    LabelSelector own =
        new LabelSelectorBuilder().addToMatchLabels(Labels.CLUSTER, spec().clusterName()).build();
    return new NetworkPolicyBuilder()
        .withMetadata(metadata())
        .withNewSpec()
        .withPodSelector(own)
        .withPolicyTypes("Ingress")
        .addNewIngress()
        .addNewFrom()
        .withPodSelector(own)
        .endFrom()
        .endIngress()
        .endSpec()
        .build();
  }

  StatefulSet statefulSet(PodSpec node) {
    Map<String, String> labels = PodSpecs.nodeLabels(spec().clusterName());
    return new StatefulSetBuilder()
        .withMetadata(metadata())
        .withNewSpec()
        .withServiceName(name(spec()))
        .withReplicas(spec().clusterNodesCount())
        .withPodManagementPolicy("Parallel")
        .withNewSelector()
        .withMatchLabels(labels)
        .endSelector()
        .withNewTemplate()
        .withNewMetadata()
        .withLabels(labels)
        .endMetadata()
        .withSpec(node)
        .endTemplate()
        .endSpec()
        .build();
  }

  /** What pods see in /etc/jmpi. */
  ConfigMap files() {
    ConfigMapBuilder files =
        new ConfigMapBuilder()
            .withMetadata(metadata())
            .addToData("hostfile", hostfile(" slots="))
            .addToData("hostfile.mpich", hostfile(":"))
            .addToData("ssh_config", sshConfig())
            .addToData("passwd", passwd());
    for (String script : List.of("home.sh", "node.sh", "launcher.sh")) {
      files.addToData(script, resource(script));
    }
    return files.build();
  }

  private String hostfile(String beforeSlots) {
    String domain = "." + name(spec()) + "." + cluster.getMetadata().getNamespace() + ".svc";
    return nodes().stream()
        .map(node -> node + domain + beforeSlots + spec().coresPerNode() + "\n")
        .collect(Collectors.joining());
  }

  private String sshConfig() {
    return """
    Host *
      Port %d
      IdentityFile ~/.ssh/id_ecdsa
      HostKeyAlias %s
      StrictHostKeyChecking yes
      BatchMode yes
      ConnectionAttempts 30
    """
        .formatted(spec().sshPort(), SshKeys.HOST_ALIAS);
  }

  private String passwd() {
    return "root:*:0:0::/root:/bin/sh\njmpi:*:%d:%d::%s:/bin/sh\n"
        .formatted(spec().user(), spec().group(), PodSpecs.HOME);
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Parts.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
