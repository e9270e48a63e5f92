package jmpi.operator.kube;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Writes statuses and their conditions. */
public final class Statuses {
  private Statuses() {}

  /** Whether something holds, as one word and as a sentence. */
  public record Finding(boolean holds, String reason, String message) {
    public static Finding no(String reason, String message) {
      return new Finding(false, reason, message);
    }

    /** As a condition, which keeps its time from among the earlier ones unless it has flipped. */
    public Condition as(String type, List<Condition> earlier, long generation) {
      String status = holds ? "True" : "False";
      return new ConditionBuilder()
          .withType(type)
          .withStatus(status)
          .withReason(reason)
          .withMessage(message)
          .withObservedGeneration(generation)
          .withLastTransitionTime(
              earlier.stream()
                  .filter(old -> old.getType().equals(type) && old.getStatus().equals(status))
                  .map(Condition::getLastTransitionTime)
                  .findAny()
                  .orElseGet(Statuses::now))
          .build();
    }
  }

  public static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /**
   * Stores a status and returns true, unless it is the same or the resource has changed since it
   * was read. Such a change brings another reconciliation, so old news never overwrites newer.
   */
  public static <S, R extends CustomResource<?, S>> boolean write(
      KubernetesClient client, R resource, S status) {
    if (status.equals(resource.getStatus())) {
      return false;
    }
    R copy = client.getKubernetesSerialization().clone(resource);
    copy.setStatus(status);
    try {
      client.resource(copy).lockResourceVersion().updateStatus();
      return true;
    } catch (KubernetesClientException e) {
      if (e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND) {
        return false;
      }
      throw e;
    }
  }

  /** The API server's own words. */
  public static String refusal(KubernetesClientException e) {
    return String.valueOf(e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage());
  }
}
