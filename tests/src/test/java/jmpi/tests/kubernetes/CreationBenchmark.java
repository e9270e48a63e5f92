package jmpi.tests.kubernetes;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;

/**
 * Times the making of an MpiCluster of 1, 10 and 100 nodes: until the operator reports that its
 * objects exist, and until Kubernetes has made all pods of them. No pod is started. The argument is
 * the number of rounds.
 */
public final class CreationBenchmark {
  private static final List<Integer> SIZES = List.of(1, 10, 100);
  private static final int WARM_UPS = 5;

  private record Seconds(double objects, double pods) {}

  private CreationBenchmark() {}

  public static void main(String[] args) throws IOException {
    int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 3;
    Map<Integer, List<Seconds>> times = new TreeMap<>();
    try (TestKubernetes kubernetes = new TestKubernetes()) {
      kubernetes.kubelet().stop();
      for (int i = 0; i < WARM_UPS; i++) {
        time(kubernetes.namespace(), 1);
      }
      for (int round = 0; round < rounds; round++) {
        for (int nodes : SIZES) {
          Seconds taken = time(kubernetes.namespace(), nodes);
          times.computeIfAbsent(nodes, _ -> new ArrayList<>()).add(taken);
        }
      }
    }
    System.out.println("nodes  objects, s: median (range)  pods, s: median (range)");
    times.forEach(
        (nodes, all) ->
            System.out.printf(
                "%5d  %-26s  %s%n",
                nodes, summary(all, Seconds::objects), summary(all, Seconds::pods)));
  }

  /** The cluster stays, since deleting 100 pods would keep the control plane busy for seconds. */
  private static Seconds time(Namespace space, int nodes) {
    long start = System.nanoTime();
    space.cluster("c", Map.of("clusterNodeImage", "absent:1", "clusterNodesCount", nodes));
    // The status names the keys only once every object has been applied.
    double objects = until(start, () -> space.get("mpiclusters", "c").has("status.sshSecret"));
    double pods =
        until(
            start, () -> space.get("statefulsets", "c").text("status.replicas").equals("" + nodes));

    System.err.printf("%d nodes: objects %.3f s, pods %.3f s%n", nodes, objects, pods);
    return new Seconds(objects, pods);
  }

  private static double until(long start, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > Duration.ofMinutes(1).toNanos()) {
        throw new IllegalStateException("the cluster was not made within a minute");
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static String summary(List<Seconds> all, ToDoubleFunction<Seconds> figure) {
    double[] sorted = all.stream().mapToDouble(figure).sorted().toArray();
    double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    return "%.2f (%.2f to %.2f)".formatted(median, sorted[0], sorted[sorted.length - 1]);
  }
}
