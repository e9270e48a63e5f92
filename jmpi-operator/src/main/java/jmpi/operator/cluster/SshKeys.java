package jmpi.operator.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Map;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Watch;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.keyprovider.KeyPairProvider;

/**
 * A cluster's keys. The operator may not read Secrets, so it knows its own by a receipt: a
 * ConfigMap that the Secret owns, and that Kubernetes therefore deletes with it.
 */
final class SshKeys {
  /** All nodes have one host key, which clients look up under this name. */
  static final String HOST_ALIAS = "jmpi-node";

  private static final String SECRET = "secret";

  private SshKeys() {}

  /** The name of the cluster's Secret, which is made if there is none. */
  static String ensure(KubernetesClient client, Watch<ConfigMap, ?> maps, MpiCluster cluster) {
    String name = Labels.unique(cluster.getSpec().clusterName() + "-ssh", cluster);
    return maps.find(cluster.getMetadata().getNamespace(), name)
        .orElseGet(() -> create(client, cluster, name))
        .getData()
        .getOrDefault(SECRET, "");
  }

  private static ConfigMap create(KubernetesClient client, MpiCluster cluster, String name) {
    String clusterName = cluster.getSpec().clusterName();
    // New keys get a new name, which changes the pod template and so replaces the nodes.
    Secret wanted =
        new SecretBuilder()
            .withNewMetadataLike(Labels.ownedBy(cluster, clusterName, name))
            .withName(null)
            .withGenerateName(clusterName + "-ssh-")
            .endMetadata()
            .withImmutable(true)
            .withStringData(freshFiles())
            .build();
    Secret secret = client.resource(wanted).create();
    ConfigMap receipt =
        new ConfigMapBuilder()
            .withMetadata(Labels.ownedBy(secret, clusterName, name))
            .withImmutable(true)
            .withData(Map.of(SECRET, secret.getMetadata().getName()))
            .build();
    return client.resource(receipt).create();
  }

  private static Map<String, String> freshFiles() {
    try {
      KeyPair user = KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256);
      KeyPair host = KeyUtils.generateKeyPair(KeyPairProvider.ECDSA_SHA2_NISTP256, 256);
      return Map.of(
          "id_ecdsa",
          privateFile(user),
          "authorized_keys",
          PublicKeyEntry.toString(user.getPublic()) + "\n",
          "host_key",
          privateFile(host),
          "known_hosts",
          HOST_ALIAS + " " + PublicKeyEntry.toString(host.getPublic()) + "\n");
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("cannot make SSH keys", e);
    }
  }

  private static String privateFile(KeyPair keys) throws GeneralSecurityException, IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(keys, "", null, file);
    return file.toString(US_ASCII);
  }
}
