package jmpi.operator.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nodes that run MPI jobs. */
@Group("jmpi.alt")
@Version("v1")
@SuppressWarnings("serial") // Serializable only by inheritance; it travels as JSON.
public final class MpiCluster extends CustomResource<MpiCluster.Spec, MpiCluster.Status>
    implements Namespaced {
  public static final String READY = "Ready";

  /** The API server has checked it, and filled in the defaults. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Spec(
      String clusterName,
      String clusterNodeImage,
      int clusterNodesCount,
      int coresPerNode,
      int memoryPerNode,
      int sharedMemoryPerNode,
      int sshPort,
      @Nullable String localVolumePath,
      @Nullable String storageClassName,
      int localVolumeCapacity,
      boolean enableNvidiaGPU,
      @Nullable Integer numGPUs,
      @Nullable String nameGPUs,
      @Nullable String runtimeClassName,
      @Nullable Long runAsUser,
      @Nullable Long runAsGroup) {
    private static final long DEFAULT_ID = 1000;

    /** The user of the cluster's pods. */
    public long user() {
      return Objects.requireNonNullElse(runAsUser, DEFAULT_ID);
    }

    public long group() {
      return Objects.requireNonNullElse(runAsGroup, user());
    }
  }

  /** What the operator found when it last looked. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Status(
      String phase,
      int readyNodes,
      @Nullable String storagePath,
      @Nullable String sshSecret,
      long observedGeneration,
      List<Condition> conditions) {}

  public MpiCluster() {}

  /** Whether it is ready as it is specified now, and not only as it was before a change. */
  public boolean takesJobs() {
    Status status = getStatus();
    return status != null
        && status.phase().equals(READY)
        && status.observedGeneration() == getMetadata().getGeneration()
        && !isMarkedForDeletion();
  }
}
