package jmpi.operator.kube;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the statuses of the operator's pods. */
public final class Pods {
  /** The name of their container, beside which a service mesh may put others. */
  public static final String CONTAINER = "mpi";

  /** All that a pod's status says while its volumes are mounted and its image is pulled. */
  static final String CREATING = "ContainerCreating";

  /** How long after a pod's grace period a living kubelet may take to report its end. */
  private static final Duration REPORT_DELAY = Duration.ofSeconds(10);

  private Pods() {}

  public static boolean isReady(Pod pod) {
    return !pod.isMarkedForDeletion() && condition(pod, "Ready", "True").isPresent();
  }

  public static Optional<ContainerStateTerminated> ending(Pod pod) {
    return container(pod).map(ContainerStatus::getState).map(ContainerState::getTerminated);
  }

  /** How its container ended last, whether or not the kubelet has started it again since. */
  public static Optional<ContainerStateTerminated> lastEnding(Pod pod) {
    return ending(pod)
        .or(
            () ->
                container(pod)
                    .map(ContainerStatus::getLastState)
                    .map(ContainerState::getTerminated));
  }

  public static boolean ranOutOfMemory(ContainerStateTerminated ending) {
    return "OOMKilled".equals(ending.getReason());
  }

  public static boolean isRunning(Pod pod) {
    return container(pod)
        .map(ContainerStatus::getState)
        .map(ContainerState::getRunning)
        .isPresent();
  }

  /**
   * Whether it was deleted, and its kubelet has not confirmed that in time. Kubernetes deletes the
   * pods of a worker that has died, but then keeps them as they were for good.
   */
  public static boolean isAbandoned(Pod pod) {
    String graceEnd = pod.getMetadata().getDeletionTimestamp();
    return graceEnd != null
        && !hasEnded(pod)
        && Instant.parse(graceEnd).plus(REPORT_DELAY).isBefore(Instant.now());
  }

  public static boolean hasEnded(Pod pod) {
    return ending(pod).isPresent() || "Failed".equals(pod.getStatus().getPhase());
  }

  /** What keeps a pod from running, in the words of the scheduler or the kubelet. */
  public static Optional<String> obstacle(Pod pod) {
    if (isAbandoned(pod)) {
      return Optional.of("its worker node " + pod.getSpec().getNodeName() + " does not answer");
    }
    Optional<String> lastWords =
        lastEnding(pod).map(ended -> words(ended.getReason(), ended.getMessage()));
    return condition(pod, "PodScheduled", "False")
        .map(unplaced -> words(unplaced.getReason(), unplaced.getMessage()))
        .or(
            () ->
                container(pod)
                    .map(ContainerStatus::getState)
                    .map(ContainerState::getWaiting)
                    .map(held -> words(held.getReason(), lastWords.orElse(held.getMessage()))))
        .or(() -> lastWords.filter(_ -> !pod.isMarkedForDeletion()));
  }

  /** A reason and its message, either of which may be missing. */
  public static String words(@Nullable String reason, @Nullable String message) {
    return Stream.of(reason, message)
        .filter(Objects::nonNull)
        .map(String::strip)
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining(": "));
  }

  private static Optional<PodCondition> condition(Pod pod, String type, String status) {
    return pod.getStatus().getConditions().stream()
        .filter(each -> each.getType().equals(type) && each.getStatus().equals(status))
        .findAny();
  }

  private static Optional<ContainerStatus> container(Pod pod) {
    return pod.getStatus().getContainerStatuses().stream()
        .filter(each -> each.getName().equals(CONTAINER))
        .findAny();
  }
}
