package jmpi.operator.cluster;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetStatus;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Events;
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
  /** The label that tells which version of its StatefulSet's template a pod has. */
  static final String REVISION = "controller-revision-hash";

  /** The exit status of node.sh if it cannot write in /nfs. */
  private static final int NOT_WRITABLE = 73;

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
      Map<String, Pod> pods,
      Events events) {
    List<String> late = wanted.stream().filter(name -> !serves(pods.get(name), set)).toList();
    int ready = wanted.size() - late.size();
    String count = ready + " of " + wanted.size() + " nodes are ready";
    Finding nodes;
    if (!late.isEmpty()) {
      nodes = Finding.no("WaitingForNodes", count + "; " + delay(late, pods, set, events));
    } else if (!isObserved(set)) {
      nodes = Finding.no("WaitingForNodes", count + "; a change has yet to reach them");
    } else {
      nodes = new Finding(true, "Ready", count);
    }
    Finding volume = storage.holds() ? writeFailure(late, pods, set).orElse(storage) : storage;
    return new Observation(volume, nodes, ready, path, secret);
  }

  /** Whether the StatefulSet's status is about its latest change. */
  static boolean isObserved(StatefulSet set) {
    return set.getStatus() != null
        && set.getMetadata().getGeneration().equals(set.getStatus().getObservedGeneration());
  }

  private static Optional<Finding> writeFailure(
      List<String> late, Map<String, Pod> pods, StatefulSet set) {
    return late.stream()
        .map(pods::get)
        .filter(pod -> pod != null && isCurrent(pod, set))
        .flatMap(pod -> Pods.lastEnding(pod).stream())
        .filter(ending -> ending.getExitCode() == NOT_WRITABLE)
        .findFirst()
        .map(ending -> Finding.no("NotWritable", Pods.words(null, ending.getMessage())));
  }

  private static boolean serves(@Nullable Pod pod, StatefulSet set) {
    return pod != null && Pods.isReady(pod) && isCurrent(pod, set);
  }

  static boolean isCurrent(Pod pod, StatefulSet set) {
    StatefulSetStatus status = set.getStatus();
    return status != null
        && Objects.equals(status.getUpdateRevision(), pod.getMetadata().getLabels().get(REVISION));
  }

  private static String delay(
      List<String> late, Map<String, Pod> pods, StatefulSet set, Events events) {
    String first = late.getFirst();
    Pod pod = pods.get(first);
    return late.stream()
        .map(pods::get)
        .filter(Objects::nonNull)
        .flatMap(
            held ->
                events
                    .obstacle(held)
                    .map(why -> held.getMetadata().getName() + ": " + why)
                    .stream())
        .findFirst()
        .orElseGet(
            () -> {
              if (pod == null) {
                return first + " has no pod yet" + events.warning(set).map(": "::concat).orElse("");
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
