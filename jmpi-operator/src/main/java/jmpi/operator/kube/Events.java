package jmpi.operator.kube;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;

/** Reads what Kubernetes says only in Events, such as that a mount or a pod's creation failed. */
public record Events(KubernetesClient client) {
  /** The object's latest Event, if that is a warning. An earlier one may have been overcome. */
  public Optional<String> warning(HasMetadata object) {
    return client
        .v1()
        .events()
        .inNamespace(object.getMetadata().getNamespace())
        .withField("involvedObject.uid", object.getMetadata().getUid())
        .list()
        .getItems()
        .stream()
        .max(Comparator.comparing(Events::time).thenComparing(Events::isWarning))
        .filter(Events::isWarning)
        .map(event -> Pods.words(event.getReason(), event.getMessage()));
  }

  /** What keeps a pod from running, by its Events where its status says only that it is begun. */
  public Optional<String> obstacle(Pod pod) {
    return Pods.obstacle(pod)
        .map(why -> why.equals(Pods.CREATING) ? warning(pod).orElse(why) : why);
  }

  private static boolean isWarning(Event event) {
    return "Warning".equals(event.getType());
  }

  private static String time(Event event) {
    return Objects.requireNonNullElse(
        event.getLastTimestamp(), event.getMetadata().getCreationTimestamp());
  }
}
