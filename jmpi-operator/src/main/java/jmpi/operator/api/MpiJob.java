package jmpi.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A command that runs once on an {@link MpiCluster}. */
@Group("jmpi.alt")
@Version("v1")
@SuppressWarnings("serial") // Serializable only by inheritance; it travels as JSON.
public final class MpiJob extends CustomResource<MpiJob.Spec, MpiJob.Status> implements Namespaced {
  /** The API server has checked it, and lets nobody change it. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Spec(
      String jobName,
      String clusterName,
      String command,
      @Nullable Integer deadlineSeconds,
      @Nullable Integer startDeadlineSeconds) {
    private static final int DEFAULT_START_SECONDS = 600;

    /** How long its launcher may take to start, once it is the job's turn. */
    public Duration startDeadline() {
      return Duration.ofSeconds(
          Objects.requireNonNullElse(startDeadlineSeconds, DEFAULT_START_SECONDS));
    }
  }

  /** How far the job has come. It is also the operator's only memory of that. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Status(
      String phase,
      @Nullable String result,
      @Nullable String message,
      @Nullable Integer exitCode,
      @Nullable String stdout,
      @Nullable String stderr,
      @Nullable String executionFolder,
      @Nullable String launcher,
      @Nullable String startTime,
      @Nullable String completionTime,
      String ticket,
      List<Condition> conditions) {}

  public MpiJob() {}

  /** Whether a launcher has been made for it. */
  public boolean hasStarted() {
    return getStatus() != null && getStatus().launcher() != null;
  }

  public boolean hasFinished() {
    return getStatus() != null && getStatus().result() != null;
  }

  /** Its resource version when the operator first saw it, which grows with each new object. */
  public String ticket() {
    return getStatus() == null ? getMetadata().getResourceVersion() : getStatus().ticket();
  }
}
