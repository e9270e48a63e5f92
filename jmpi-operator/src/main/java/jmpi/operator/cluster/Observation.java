package jmpi.operator.cluster;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Pods;
import jmpi.operator.kube.Statuses.Finding;
import org.jspecify.annotations.Nullable;

/** How far a cluster has come. */
record Observation(
    Finding storage,
    Finding nodes,
    int readyNodes,
    @Nullable String path,
    @Nullable String secret) {
  /** Of a cluster whose objects cannot be made. */
  static Observation blocked(Finding obstacle) {
    return new Observation(obstacle, obstacle, 0, null, null);
  }

  /** Counts the wanted nodes that take logins, and names what holds up one of the others. */
  static Observation of(
      Finding storage,
      String path,
      String secret,
      List<String> wanted,
      StatefulSet set,
      Map<String, Pod> pods) {
    List<String> late = wanted.stream().filter(name -> !serves(pods.get(name), set)).toList();
    int ready = wanted.size() - late.size();
    String count = ready + " of " + wanted.size() + " nodes are ready";
    Finding nodes;
    if (!late.isEmpty()) {
      nodes = Finding.no("WaitingForNodes", count + "; " + delay(late, pods, set));
    } else if (!set.getMetadata().getGeneration().equals(set.getStatus().getObservedGeneration())) {
      nodes = Finding.no("WaitingForNodes", count + "; a change has yet to reach them");
    } else {
      nodes = new Finding(true, "Ready", count);
    }
    return new Observation(storage, nodes, ready, path, secret);
  }

  private static boolean serves(@Nullable Pod pod, StatefulSet set) {
    return pod != null && Pods.isReady(pod) && isCurrent(pod, set);
  }

  private static boolean isCurrent(Pod pod, StatefulSet set) {
    StatefulSetStatus status = set.getStatus();
    return status != null
        && pod.hasOwnerReferenceFor(set)
        && Objects.equals(
            status.getUpdateRevision(),
            pod.getMetadata().getLabels().get("controller-revision-hash"));
  }

  private static String delay(List<String> late, Map<String, Pod> pods, StatefulSet set) {
    String first = late.getFirst();
    Pod pod = pods.get(first);
    return late.stream()
        .map(pods::get)
        .filter(Objects::nonNull)
        .flatMap(
            held ->
                Pods.obstacle(held).map(why -> held.getMetadata().getName() + ": " + why).stream())
        .findFirst()
        .orElseGet(
            () -> {
              if (pod == null) {
                String events = "kubectl describe statefulset " + set.getMetadata().getName();
                return first + " has no pod yet (" + events + ")";
              }
              boolean stays = isCurrent(pod, set) && !pod.isMarkedForDeletion();
              return first + (stays ? " is starting" : " is being updated");
            });
  }

  Finding overall() {
    return storage.holds() ? nodes : storage;
  }

  MpiCluster.Status asStatusOf(MpiCluster cluster) {
    List<Condition> earlier =
        cluster.getStatus() == null ? List.of() : cluster.getStatus().conditions();
    long generation = cluster.getMetadata().getGeneration();
    return new MpiCluster.Status(
        overall().holds() ? MpiCluster.READY : "Waiting",
        readyNodes,
        path,
        secret,
        generation,
        List.of(
            overall().as(MpiCluster.READY, earlier, generation),
            storage.as("StorageReady", earlier, generation),
            nodes.as("NodesReady", earlier, generation)));
  }
}
