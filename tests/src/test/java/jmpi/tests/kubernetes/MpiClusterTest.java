package jmpi.tests.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Nodes here run OpenSSH, which starts sooner than a JVM, or have an image that does not exist. */
class MpiClusterTest {
  private static final Map<String, Object> QUICK = Map.of("clusterNodeImage", Images.NATIVE);
  private static final Map<String, Object> ABSENT = Map.of("clusterNodeImage", "absent:1");
  private static final List<String> OWNED =
      List.of("services", "statefulsets", "configmaps", "networkpolicies");

  private final TestKubernetes kubernetes = TestKubernetes.shared();
  private final Namespace space = kubernetes.namespace();

  @AfterEach
  void removeClusters() {
    space.close();
  }

  private Json awaitWaiting(String cluster, String words) {
    Json seen =
        space.await(
            "mpiclusters", cluster, now -> now.condition("Ready").text("message").contains(words));
    assertThat(seen.text("status.phase")).isEqualTo("Waiting");
    return seen.condition("Ready");
  }

  @Test
  void resizingChangesTheHostfileOfARunningJobAndANodeLeavesOnlyAfterItsLogins() {
    space.cluster("c", Map.of("clusterNodeImage", Images.NATIVE, "coresPerNode", 3));
    space.awaitReady("c");
    String first = space.get("pods", "c-0").text("metadata.uid");
    String second = "c-1.c." + space.name() + ".svc";
    space.job(
        "follow",
        "c",
        """
        touch /nfs/started
        until grep c-1 /etc/jmpi/hostfile; do sleep 0.1; done
        until [ -e /nfs/grown ]; do sleep 0.1; done
        ssh %s 'touch /nfs/in; while [ ! -e /nfs/go ]; do sleep 0.1; done; sleep 0.5; hostname'
        """
            .formatted(second));
    space.awaitFile("c", "started");

    space.kubectl("scale", "mpicluster/c", "--replicas=2").run().succeeded();
    assertThat(space.awaitReady("c").text("status.readyNodes")).isEqualTo("2");
    space.touch("c", "grown");
    space.awaitFile("c", "in");
    space.patch("mpiclusters", "c", Map.of("spec", Map.of("clusterNodesCount", 1)));
    space.await("pods", "c-1", pod -> pod.has("metadata.deletionTimestamp"));
    space.touch("c", "go");

    assertThat(space.awaitEnd("follow").text("stdout")).isEqualTo(second + " slots=3\nc-1\n");
    space.await("pods", "c-1", pod -> !pod.exists());
    assertThat(space.get("configmaps", "c").text("data.hostfile").lines()).hasSize(1);
    assertThat(space.get("pods", "c-0").text("metadata.uid")).isEqualTo(first);
  }

  @Test
  void whatIsChangedOrDeletedIsRepairedAndLostKeysAreReplaced() {
    space.cluster("c", QUICK);
    String secret = space.awaitReady("c").text("status.sshSecret");
    Map<String, String> keys = space.get("secrets", secret).map("data");
    Json files = space.get("configmaps", "c").at("data");
    Json policy = space.get("networkpolicies", "c").at("spec");
    String own = "{podSelector: {matchLabels: {'jmpi.alt/cluster': c}}}";
    assertThat(policy.at("ingress")).isEqualTo(Json.parse("[{from: [" + own + "]}]"));

    space.patch("configmaps", "c", Map.of("data", Map.of("hostfile", "elsewhere")));
    space.await("configmaps", "c", now -> now.at("data").equals(files));
    space.patch("networkpolicies", "c", Map.of("spec", Map.of("ingress", List.of(Map.of()))));
    space.await("networkpolicies", "c", now -> now.at("spec").equals(policy));
    space.patch("statefulsets", "c", Map.of("spec", Map.of("replicas", 0)));
    space.await("statefulsets", "c", now -> now.text("spec.replicas").equals("1"));
    for (String kind : OWNED) {
      space.delete(kind, "c");
      space.await(kind, "c", Json::exists);
    }
    space.delete("secrets", secret);

    String next =
        space
            .await(
                "mpiclusters",
                "c",
                now -> !List.of("", secret).contains(now.text("status.sshSecret")))
            .text("status.sshSecret");
    assertThat(space.get("secrets", next).map("data").values())
        .hasSize(keys.size())
        .doesNotContainAnyElementsOf(keys.values());
    space.job("login", "c", "ssh c-0.c." + space.name() + ".svc hostname");
    Json login = space.awaitEnd("login");
    assertThat(login.text("stdout")).as(login.toString()).isEqualTo("c-0\n");
  }

  @Test
  void deletingAClusterEndsItsJobAndKeepsItsDataForTheNext() {
    space.cluster("c", QUICK);
    space.job("write", "c", "echo kept >/nfs/data; sleep 100");
    space.awaitFile("c", "data");

    space.delete("mpiclusters", "c");

    assertThat(space.awaitEnd("write").text("message")).isEqualTo("its cluster was deleted");
    for (String kind :
        List.of("services", "statefulsets", "configmaps", "networkpolicies", "secrets", "pods")) {
      space.await(() -> space.list(kind), List::isEmpty);
    }
    space.cluster("c", QUICK);
    space.job("read", "c", "cat /nfs/data");
    assertThat(space.awaitEnd("read").text("stdout")).isEqualTo("kept\n");
  }

  @Test
  void aClusterWhoseClaimIsDeletedSaysSoAndGetsANewOneOnceItsPodsHaveGone() {
    space.cluster("c", ABSENT);
    awaitWaiting("c", "ErrImagePull");

    space.delete("persistentvolumeclaims", "c-nfs");

    assertThat(awaitWaiting("c", "c-nfs is being deleted").text("reason"))
        .isEqualTo("ClaimDeleted");
    space.delete("pods", "c-0");
    space.await(
        "mpiclusters", "c", now -> now.condition("StorageReady").text("status").equals("True"));
  }

  @Test
  void allPodsAreMadeAtOnceOnWorkersOfTheirOwnAndTheStatusSaysWhatTheyWaitFor() {
    int count = Kubelet.WORKERS + 1;
    space.cluster("c", Map.of("clusterNodeImage", "absent:1", "clusterNodesCount", count));
    space.cluster("one", ABSENT);
    space.cluster("huge", Map.of("coresPerNode", 1000));

    assertThat(awaitWaiting("one", "ErrImagePull").text("message"))
        .isEqualTo("0 of 1 nodes are ready; one-0: ErrImagePull: there is no image absent:1");
    awaitWaiting("huge", "Insufficient cpu");
    List<Json> pods =
        space.await(
            () ->
                space.list("pods").stream()
                    .filter(pod -> pod.text("metadata.name").startsWith("c-"))
                    .filter(
                        pod -> pod.has("spec.nodeName") || pod.toString().contains("anti-affinity"))
                    .toList(),
            decided -> decided.size() == count);
    assertThat(pods)
        .map(pod -> pod.text("spec.nodeName"))
        .containsExactlyInAnyOrder("worker1", "worker2", "worker3", "");
  }

  @Test
  void aNodeAsksForItsCoresMemoryAndGpus() {
    space.cluster(
        "c",
        Map.of(
            "clusterNodeImage",
            "absent:1",
            "coresPerNode",
            4,
            "memoryPerNode",
            1500,
            "enableNvidiaGPU",
            true,
            "numGPUs",
            2,
            "nameGPUs",
            Kubelet.GPU));
    space.cluster("slice", Map.of("enableNvidiaGPU", true, "nameGPUs", "nvidia.com/mig-1g.5gb"));
    space.cluster("off", Map.of("clusterNodeImage", "absent:1", "numGPUs", 2, "nameGPUs", "T4"));

    Json pod = space.await("pods", "c-0", now -> now.has("spec.nodeName"));
    assertThat(pod.map("spec.containers.0.resources.limits"))
        .isEqualTo(Map.of("cpu", "4", "memory", "1500Mi", "nvidia.com/gpu", "2"));
    assertThat(pod.map("spec.nodeSelector")).containsEntry("nvidia.com/gpu.product", Kubelet.GPU);
    assertThat(pod.text("status.qosClass")).isEqualTo("Guaranteed");
    awaitWaiting("slice", "Insufficient nvidia.com/mig-1g.5gb");
    assertThat(pod.text("spec")).doesNotContain("NVIDIA_VISIBLE_DEVICES");
    assertThat(space.await("pods", "off-0", Json::exists).text("spec")).doesNotContain("nvidia");
  }

  @Test
  void aVolumeThatThePodsCannotWriteIsNotReadyUntilTheyRunAsItsOwner() throws IOException {
    Path nfs = Files.createDirectories(space.nfs("c"));
    Files.setAttribute(nfs, "unix:mode", 0755);
    Files.setAttribute(nfs, "unix:uid", 4321);
    space.cluster("c", QUICK);

    Json refused =
        awaitWaiting("c", "user 1000:1000 cannot write in /nfs (owner 4321:0, mode 755)");
    assertThat(refused.text("reason")).isEqualTo("NotWritable");

    space.patch("mpiclusters", "c", Map.of("spec", Map.of("runAsUser", 4321)));
    String login = "id -u; id -g; printenv NCCL_DEBUG NVIDIA_VISIBLE_DEVICES";
    space.job("login", "c", "ssh c-0.c.%s.svc '%s'".formatted(space.name(), login));
    Json ended = space.awaitEnd("login");
    assertThat(ended.text("stdout")).as(ended.toString()).isEqualTo("4321\n4321\nWARN\nvoid\n");
  }

  @Test
  void aChangeReplacesAllNodesAtOnceThoughNoneIsReady() {
    space.cluster("c", Map.of("clusterNodeImage", "absent:1", "clusterNodesCount", 3));
    space.await(() -> space.list("pods"), pods -> pods.size() == 3);

    space.patch("mpiclusters", "c", Map.of("spec", Map.of("clusterNodeImage", "absent:2")));

    space.await(
        () -> space.list("pods").stream().map(pod -> pod.text("spec.containers.0.image")).toList(),
        List.of("absent:2", "absent:2", "absent:2")::equals);
  }

  /**
   * The absent RuntimeClass keeps Kubernetes from making the pods; LargeClusterTrial makes them.
   */
  @Test
  void theObjectsOfAThousandNodesWithTheLongestNamesAreFarBelowTheSizeLimit() {
    String name = "c".repeat(40);
    try (Namespace wide = kubernetes.namespace("n".repeat(63))) {
      wide.cluster(
          name,
          Map.of("clusterNodesCount", 1000, "coresPerNode", 4096, "runtimeClassName", "absent"));

      wide.await(
          "mpiclusters",
          name,
          now -> now.condition("Ready").text("message").matches("0 of 1000 .*RuntimeClass.*"));
      assertThat(wide.get("configmaps", name).text("data.hostfile").lines()).hasSize(1000);
      for (String kind : OWNED) {
        assertThat(wide.get(kind, name).toString().length()).as(kind).isBetween(100, 1 << 19);
      }
    }
  }

  @Test
  void aHostPathOutsideTheRootGetsNothing() {
    List<String> paths = List.of("/data", "/srv/jmpi-other", "/srv/jmpi/.");
    for (String path : paths) {
      String name = "c" + paths.indexOf(path);
      space.cluster(name, Map.of("localVolumePath", path));

      assertThat(awaitWaiting(name, "is not under /srv/jmpi").text("reason"))
          .isEqualTo("PathNotAllowed");
    }
    assertThat(space.list("persistentvolumeclaims")).isEmpty();
    assertThat(space.list("statefulsets")).isEmpty();
  }

  @Test
  void anotherObjectOrClusterKeepsItsName() {
    kubernetes
        .api()
        .create(Api.path(space.name(), "configmaps"), "{metadata: {name: app}, data: {a: b}}");
    space.cluster("app", ABSENT);
    space.cluster("first", ABSENT);
    space.await("statefulsets", "first", Json::exists);
    space.create("MpiCluster", "second", space.clusterSpec("first", ABSENT));

    awaitWaiting("app", "the ConfigMap app exists, and is not this cluster's");
    assertThat(space.get("configmaps", "app").map("data")).isEqualTo(Map.of("a", "b"));
    awaitWaiting("second", "is not this cluster's");
    space.delete("mpiclusters", "first");
    space.await(
        "statefulsets",
        "first",
        set -> set.text("metadata.ownerReferences.0.name").equals("second"));
  }
}
