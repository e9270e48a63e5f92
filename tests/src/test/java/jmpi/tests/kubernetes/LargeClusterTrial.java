package jmpi.tests.kubernetes;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Takes a cluster of 1,000 nodes to Ready on the real control plane, gives it a job, and changes
 * its image. The worker nodes are mere objects, and pods are declared ready without being started.
 * It takes minutes, so it is no test.
 */
public final class LargeClusterTrial {
  private static final int NODES = 1000;
  private static final String NAME = "c".repeat(40);
  private static final Map<String, Object> READY =
      Map.of("phase", "Running", "conditions", List.of(Map.of("type", "Ready", "status", "True")));

  private LargeClusterTrial() {}

  public static void main(String[] args) throws IOException {
    try (TestKubernetes kubernetes = new TestKubernetes()) {
      kubernetes.kubelet().stop();
      for (int number = Kubelet.WORKERS + 1; number <= NODES; number++) {
        Kubelet.addWorker(kubernetes.api(), number);
      }
      Namespace space = kubernetes.namespace("n".repeat(63));
      space.cluster(NAME, Map.of("clusterNodesCount", NODES));
      Set<String> started = new HashSet<>();
      step("all pods have workers", () -> startPods(space, started) == NODES);
      step(
          "it is ready", () -> space.get("mpiclusters", NAME).text("status.phase").equals("Ready"));
      space.job("job", NAME, "true");
      step("its job starts", () -> space.get("mpijobs", "job").has("status.launcher"));
      for (String kind : List.of("mpiclusters", "configmaps", "statefulsets", "services", "pods")) {
        int bytes =
            space.list(kind).stream().mapToInt(each -> each.toString().length()).max().orElse(0);
        System.out.printf("the largest of its %s has %,d bytes of JSON%n", kind, bytes);
      }
      space.patch("mpiclusters", NAME, Map.of("spec", Map.of("clusterNodeImage", "other:1")));
      step(
          "all nodes are told to go",
          () ->
              space.list("pods").stream()
                      .filter(pod -> pod.has("metadata.deletionTimestamp"))
                      .count()
                  == NODES);
      kubernetes
          .operatorLog()
          .lines()
          .filter(line -> line.contains("Error"))
          .forEach(System.out::println);
    }
  }

  private static int startPods(Namespace space, Set<String> started) {
    for (Json pod : space.list("pods")) {
      if (pod.has("spec.nodeName") && started.add(pod.text("metadata.name"))) {
        space.patch("pods", pod.text("metadata.name") + "/status", Map.of("status", READY));
      }
    }
    return started.size();
  }

  private static void step(String what, BooleanSupplier done) {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > Duration.ofMinutes(5).toNanos()) {
        throw new IllegalStateException("not so after five minutes: " + what);
      }
      LockSupport.parkNanos(Duration.ofSeconds(5).toNanos());
    }
    System.out.printf("%s after %.0f s%n", what, (System.nanoTime() - start) / 1e9);
  }
}
