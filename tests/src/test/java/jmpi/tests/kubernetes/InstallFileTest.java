package jmpi.tests.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The schemas, rights and Deployment of the install file, as the API server applies them. */
class InstallFileTest {
  private static TestKubernetes kubernetes;
  private static Namespace space;

  @BeforeAll
  static void install() {
    kubernetes = TestKubernetes.shared();
    space = kubernetes.namespace();
  }

  /** A value is JSON, and null removes its field. */
  private static Map<String, Object> changed(Map<String, Object> spec, String fields) {
    Map<String, Object> changed = new HashMap<>(spec);
    changed.putAll(Json.parse("{" + fields + "}").element().getAsJsonObject().asMap());
    return changed;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clusterNodesCount: 0              | clusterNodesCount in body should be greater
          clusterNodesCount: 1001           | clusterNodesCount in body should be less
          clusterNodesCount: "2"            | must be of type integer
          clusterName: "My_Cluster"         | clusterName in body should match
          clusterName: null                 | clusterName: Required
          clusterNodeImage: "a b"           | clusterNodeImage in body should match
          coresPerNode: 0.5                 | must be of type integer
          memoryPerNode: 2                  | memoryPerNode in body should be greater
          sharedMemoryPerNode: 1024         | part of memoryPerNode
          sshPort: 65536                    | sshPort in body should be less
          localVolumeCapacity: 0            | localVolumeCapacity in body should be greater
          localVolumeCapacity: 1001         | localVolumeCapacity in body should be less
          localVolumePath: "data"           | localVolumePath in body should match
          localVolumePath: "/srv/jmpi/.."   | must not contain ..
          localVolumePath: null             | either localVolumePath or storageClassName
          storageClassName: "nfs"           | either localVolumePath or storageClassName
          enableNvidiaGPU: true, numGPUs: 0 | at least 1
          nameGPUs: "Tesla T4"              | nameGPUs in body should match
          runAsUser: 0                      | runAsUser in body should be greater
          """)
  void aBadClusterIsRefused(String fields, String why) {
    Map<String, Object> spec = changed(space.clusterSpec("bad", Map.of()), fields);

    assertThatThrownBy(() -> space.create("MpiCluster", "bad", spec)).hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          command: " "       | command in body should match
          command: ["ls"]    | must be of type string
          jobName: "../up"   | jobName in body should match
          clusterName: null  | clusterName: Required
          deadlineSeconds: 0 | deadlineSeconds in body should be greater
          """)
  void aBadJobIsRefused(String fields, String why) {
    Map<String, Object> spec =
        changed(Map.of("jobName", "bad", "clusterName", "none", "command", "true"), fields);

    assertThatThrownBy(() -> space.create("MpiJob", "bad", spec)).hasMessageContaining(why);
  }

  @Test
  void defaultsAreFilledInAndNamesStorageAndJobsCannotChange() {
    space.cluster("fixed", Map.of("localVolumePath", "/elsewhere"));
    space.job("fixed", "fixed", "true");

    assertThat(space.get("mpiclusters", "fixed").map("spec"))
        .containsEntry("sharedMemoryPerNode", "64")
        .containsEntry("sshPort", "2222")
        .containsEntry("enableNvidiaGPU", "false");
    assertFixed("mpiclusters", "\"clusterName\": \"other\"");
    assertFixed("mpiclusters", "\"localVolumePath\": \"/other\"");
    assertFixed("mpiclusters", "\"localVolumePath\": null, \"storageClassName\": \"nfs\"");
    assertFixed("mpiclusters", "\"localVolumeCapacity\": 2");
    assertFixed("mpijobs", "\"command\": \"false\"");
    space.close();
  }

  private static void assertFixed(String kind, String fields) {
    assertThatThrownBy(() -> space.patch(kind, "fixed", "{\"spec\": {" + fields + "}}"))
        .hasMessageContaining("cannot be changed");
  }

  @ParameterizedTest
  @CsvSource({
    "create, '', secrets, true",
    "get, '', secrets, false",
    "list, '', secrets, false",
    "patch, '', secrets, false",
    "create, '', pods, false",
    "delete, '', persistentvolumeclaims, false",
    "patch, '', persistentvolumes, false",
    "update, jmpi.alt, mpijobs, false",
    "create, rbac.authorization.k8s.io, rolebindings, false"
  })
  void theOperatorCanReadNoSecretAndDeleteNoData(
      String verb, String group, String kind, String allowed) {
    Json answer =
        kubernetes
            .api()
            .create(
                "/apis/authorization.k8s.io/v1/subjectaccessreviews",
                """
                spec:
                  user: system:serviceaccount:jmpi-system:jmpi-operator
                  resourceAttributes: {verb: %s, group: "%s", resource: %s, namespace: default}
                """
                    .formatted(verb, group, kind));

    assertThat(answer.text("status.allowed")).isEqualTo(allowed);
  }

  @Test
  void theOperatorsOwnPodIsAdmittedAsRestricted() {
    Namespace system = new Namespace(kubernetes, "jmpi-system");

    Json pod = system.await(() -> system.list("pods"), pods -> !pods.isEmpty()).getFirst();

    assertThat(pod.text("spec.serviceAccountName")).isEqualTo("jmpi-operator");
  }

  @Test
  void aVolumeRootThatIsNoAbsolutePathIsRefused() {
    assertThat(
            kubernetes
                .operatorCommand(kubernetes.kubeconfig())
                .env("JMPI_VOLUME_ROOT", "data")
                .run()
                .exitedWith(2)
                .err())
        .isEqualTo(
            "jmpi-operator: the volume root must be an absolute path other than /, not data\n");
  }

  @Test
  void anOperatorThatIsNotLetInSaysSoInOneLine(@TempDir Path folder) throws IOException {
    String stale = Files.readString(kubernetes.kubeconfig()).replace("token: \"", "token: \"old");
    Path account = Files.writeString(folder.resolve("config"), stale);

    assertThat(kubernetes.operatorCommand(account).run().exitedWith(1).err())
        .matches("jmpi-operator: cannot list MpiClusters at https://127.0.0.1:.*: Unauthorized\n");
  }
}
