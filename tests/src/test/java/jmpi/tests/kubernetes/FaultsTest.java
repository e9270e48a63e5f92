package jmpi.tests.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import jmpi.tests.kubernetes.Kubelet.Fault;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of jobs when a worker node fails their pods. */
class FaultsTest {
  private final TestKubernetes kubernetes = TestKubernetes.shared();
  private final Kubelet kubelet = kubernetes.kubelet();
  private final Namespace space = kubernetes.namespace();

  @BeforeEach
  void makeCluster() {
    space.cluster("c", Map.of("clusterNodeImage", Images.NATIVE));
  }

  @AfterEach
  void removeJobs() {
    space.close();
  }

  private Json awaitLauncher(String job) {
    return space
        .await(
            () ->
                space.list("pods").stream()
                    .filter(pod -> pod.text("metadata.name").startsWith(job + "-"))
                    .filter(pod -> pod.text("status.phase").equals("Running"))
                    .toList(),
            pods -> !pods.isEmpty())
        .getFirst();
  }

  /** Both wait for time to pass, so they share it. */
  @Test
  void launchersThatCannotStartOrAreOnADeadWorkerSayWhyAndLeaveTheQueue() {
    space.cluster("d", Map.of("clusterNodeImage", Images.NATIVE));
    kubelet.inflict(space, "unmounted", Fault.NO_MOUNT);
    kubelet.inflict(space, "stuck", Fault.NO_MOUNT);
    space.job("unmounted", "c", "true");
    space.create(
        "MpiJob",
        "stuck",
        Map.of(
            "jobName", "stuck", "clusterName", "c", "command", "true", "startDeadlineSeconds", 1));
    space.job("next", "c", "true");
    space.job("lost", "d", "sleep 100");
    space.job("after", "d", "true");
    Json pod = awaitLauncher("lost");
    String path = Api.path(space.name(), "pods") + "/" + pod.text("metadata.name");

    kubelet.inflict(space, "lost", Fault.DEAD_WORKER);
    kubernetes.api().delete(path, Map.of("gracePeriodSeconds", 1));

    String waits = "the launcher waits: FailedMount: hostPath type check failed";
    space.await("mpijobs", "unmounted", job -> job.text("status.message").equals(waits));
    space.delete("mpijobs", "unmounted");
    Json stuck = space.awaitEnd("stuck");
    assertThat(stuck.text("result")).isEqualTo("Failed");
    assertThat(stuck.text("message")).startsWith("the launcher did not start in 1 s: ");
    assertThat(space.awaitEnd("next").text("result")).isEqualTo("Succeeded");
    assertThat(space.awaitEnd("lost").text("message"))
        .isEqualTo(
            "the launcher was lost: its worker node %s does not answer", pod.text("spec.nodeName"));
    assertThat(space.awaitEnd("after").text("result")).isEqualTo("Succeeded");
    kubernetes.api().delete(path, Map.of("gracePeriodSeconds", 0));
  }

  @Test
  void aKillForMemoryIsReportedAsOneInALauncherAndInANode() {
    space.job("big", "c", "sleep 100");
    space.job("ranks", "c", "touch /nfs/started; until [ -e /nfs/go ]; do sleep 0.1; done; exit 3");
    awaitLauncher("big");

    kubelet.inflict(space, "big", Fault.OUT_OF_MEMORY);
    Json big = space.awaitEnd("big");
    // Until it starts the command, a launcher would wait for a node that has died.
    space.awaitFile("c", "started");
    space.await("mpijobs", "ranks", job -> job.has("status.startTime"));
    kubelet.inflict(space, "c-0", Fault.OUT_OF_MEMORY);
    space.await("pods", "c-0", pod -> pod.toString().contains("OOMKilled"));
    space.touch("c", "go");

    assertThat(big.text("message"))
        .isEqualTo(
            "the launcher ran out of memory; its output is in " + big.text("executionFolder"));
    String cause = "the node c-0 ran out of memory (memoryPerNode); the command exited with 3";
    space.await("mpijobs", "ranks", job -> job.text("status.message").equals(cause));
  }

  @Test
  void aJobForAnotherMpiWaitsUntilTheDnsHasItsNodes() {
    kubelet.inflict(space, "early", Fault.NO_NAMES);
    space.job("early", "c", "ssh c-0.c." + space.name() + ".svc hostname");
    Json pod = awaitLauncher("early");
    space.await(() -> kubelet.log(pod), log -> log.contains("Could not resolve hostname"));

    kubelet.inflict(space, "early", null);

    assertThat(space.awaitEnd("early").text("stdout")).isEqualTo("c-0\n");
  }
}
