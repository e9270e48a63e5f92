package jmpi.operator.kube;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the statuses of the operator's pods. */
public final class Pods {
  /** The name of their container, beside which a service mesh may put others. */
  public static final String CONTAINER = "mpi";

  private Pods() {}

  public static boolean isReady(Pod pod) {
    return !pod.isMarkedForDeletion() && condition(pod, "Ready", "True").isPresent();
  }

  public static Optional<ContainerStateTerminated> ending(Pod pod) {
    return container(pod).map(ContainerStatus::getState).map(ContainerState::getTerminated);
  }

  public static boolean hasEnded(Pod pod) {
    return ending(pod).isPresent() || "Failed".equals(pod.getStatus().getPhase());
  }

  /** What keeps a pod from running, in the words of the scheduler or the kubelet. */
  public static Optional<String> obstacle(Pod pod) {
    Optional<String> lastWords =
        container(pod)
            .map(ContainerStatus::getLastState)
            .map(ContainerState::getTerminated)
            .map(ended -> words(ended.getReason(), ended.getMessage()));
    return condition(pod, "PodScheduled", "False")
        .map(unplaced -> words(unplaced.getReason(), unplaced.getMessage()))
        .or(
            () ->
                container(pod)
                    .map(ContainerStatus::getState)
                    .map(ContainerState::getWaiting)
                    .map(held -> words(held.getReason(), lastWords.orElse(held.getMessage()))));
  }

  /** A reason and its message, either of which may be missing. */
  public static String words(@Nullable String reason, @Nullable String message) {
    return Stream.of(reason, message)
        .filter(Objects::nonNull)
        .map(String::strip)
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
