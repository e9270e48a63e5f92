package jmpi.tests.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kubeflow's operator does not run here, so this test makes what it would make of the example. */
class KubeflowExampleTest {
  private final TestKubernetes kubernetes = TestKubernetes.shared();
  private final Namespace space = kubernetes.namespace();

  @Test
  void theExamplesPodsRunMiniFe(@TempDir Path folder) throws IOException {
    Product.requireCommand("ssh-keygen");
    Path file = TestKubernetes.file("examples/kubeflow.yaml");
    Json example =
        Json.parse(
            space
                .kubectl("patch", "--local", "-f", file, "--type=merge", "-p", "{}", "-o", "json")
                .run()
                .succeeded()
                .out());
    Path key = folder.resolve("key");
    Product.command("ssh-keygen", "-N", "", "-t", "ecdsa", "-b", 521, "-m", "PEM", "-f", key)
        .run()
        .succeeded();
    String known = Files.readString(folder.resolve("key.pub"));
    create(
        "secrets",
        "stringData",
        Map.of("id_rsa", Files.readString(key), "id_rsa.pub", known, "authorized_keys", known));
    create("services", "spec", Map.of("clusterIP", "None", "selector", Map.of("job", "minife")));
    String line = "minife-worker-%d.minife." + space.name() + ".svc slots=1\n";
    create("configmaps", "data", Map.of("hostfile", line.formatted(0) + line.formatted(1)));

    try {
      createPod(example, "Worker", "minife-worker-0");
      createPod(example, "Worker", "minife-worker-1");
      createPod(example, "Launcher", "minife-launcher");
      Json launcher =
          space.await(
              "pods",
              "minife-launcher",
              pod -> pod.has("status.containerStatuses.0.state.terminated"));

      assertThat(kubernetes.kubelet().log(launcher)).contains("Final Resid Norm: ");
      assertThat(launcher.text("status.phase")).isEqualTo("Succeeded");
    } finally {
      space.delete("pods", "");
    }
  }

  private void create(String kind, String field, Object content) {
    kubernetes
        .api()
        .create(
            Api.path(space.name(), kind),
            Map.of("metadata", Map.of("name", "minife"), field, content));
  }

  private void createPod(Json example, String role, String name) {
    Json template = example.at("spec.mpiReplicaSpecs." + role + ".template.spec");
    JsonObject spec = template.element().deepCopy().getAsJsonObject();
    spec.addProperty("hostname", name);
    spec.addProperty("subdomain", "minife");
    spec.addProperty("restartPolicy", "Never");
    spec.addProperty("automountServiceAccountToken", false);
    // The last stands in for the image's own /tmp.
    spec.add(
        "volumes",
        array(
            "{name: keys, secret: {secretName: minife}}, {name: hosts, configMap: {name: minife}},"
                + " {name: tmp, emptyDir: {}}"));
    JsonObject container = spec.getAsJsonArray("containers").get(0).getAsJsonObject();
    container.add(
        "volumeMounts",
        array(
            "{name: keys, mountPath: '%s'}, {name: hosts, mountPath: '/etc/mpi'}, {name: tmp, mountPath: '/tmp'}"
                .formatted(example.text("spec.sshAuthMountPath"))));
    if (role.equals("Launcher")) {
      container.add(
          "env", array("{name: OMPI_MCA_orte_default_hostfile, value: '/etc/mpi/hostfile'}"));
    }
    Map<String, Object> metadata = Map.of("name", name, "labels", Map.of("job", "minife"));
    kubernetes
        .api()
        .create(Api.path(space.name(), "pods"), Map.of("metadata", metadata, "spec", spec));
  }

  private static JsonArray array(String items) {
    return Json.parse("[" + items + "]").element().getAsJsonArray();
  }
}
