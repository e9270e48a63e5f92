package jmpi.operator.cluster;

import static java.net.HttpURLConnection.HTTP_CONFLICT;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Statuses.Finding;
import org.jspecify.annotations.Nullable;

/**
 * The volume at /nfs. Nothing owns its claim, so the data outlives the cluster.
 *
 * <p>A host path's volume is the whole root, of which pods mount a sub-path. The kubelet makes that
 * folder, and follows no symbolic link out of the root, as it would for a volume's own path.
 *
 * @param root the folder under which host paths must lie, if any are allowed
 */
record Storage(MpiCluster cluster, @Nullable Path root) {
  /** No such class exists, so a claim for it waits for the volume that is made here. */
  private static final String HOST_PATH_CLASS = "jmpi-host-path";

  private static final String ROOT_ANNOTATION = "jmpi.alt/volume-root";
  private static final String SHARED = "ReadWriteMany";

  String claimName() {
    return cluster.getSpec().clusterName() + "-nfs";
  }

  private Optional<Path> hostPath() {
    return Optional.ofNullable(cluster.getSpec().localVolumePath())
        .map(Path::of)
        .map(Path::normalize);
  }

  /** Where a user finds the data. */
  String location() {
    return hostPath().map(Path::toString).orElse("pvc/" + claimName());
  }

  /** The part of the volume that pods mount; null for all of it. */
  @Nullable String subPath() {
    return hostPath()
        .map(path -> Objects.requireNonNull(root).relativize(path).toString())
        .orElse(null);
  }

  /** Why the host path may not be used, if it may not. */
  Optional<Finding> objection() {
    return hostPath()
        .filter(path -> root == null || !path.startsWith(root) || path.equals(root))
        .map(
            path ->
                root == null
                    ? "no localVolumePath is allowed until the operator has a JMPI_VOLUME_ROOT"
                    : "localVolumePath " + path + " is not under " + root)
        .map(message -> Finding.no("PathNotAllowed", message));
  }

  /** Why a claim that exists already, perhaps from an earlier cluster, will not do. */
  Optional<Finding> objection(PersistentVolumeClaim claim) {
    PersistentVolumeClaim wanted = claim();
    String named = "the claim " + claimName();
    if (!kindOf(claim).equals(kindOf(wanted))) {
      String message =
          "%s is for %s, not %s; delete it, or choose another clusterName"
              .formatted(named, kindOf(claim), kindOf(wanted));
      return Optional.of(Finding.no("ClaimDiffers", message));
    }
    return Labels.clusterOf(claim).equals(Labels.clusterOf(wanted))
        ? Optional.empty()
        : Optional.of(Finding.no("NameTaken", named + " exists, and is no MpiCluster's"));
  }

  private static String kindOf(PersistentVolumeClaim claim) {
    String root = claim.getMetadata().getAnnotations().get(ROOT_ANNOTATION);
    return root == null
        ? "storage class " + claim.getSpec().getStorageClassName()
        : "host paths under " + root;
  }

  /** Makes what is missing, and says whether the volume is there. */
  Finding ensure(KubernetesClient client, Optional<PersistentVolumeClaim> existing) {
    PersistentVolumeClaim claim = existing.orElseGet(() -> client.resource(claim()).create());
    if (claim.isMarkedForDeletion()) {
      // It stays bound while any pod names it, but no new pod can use it.
      return Finding.no(
          "ClaimDeleted",
          "the claim %s is being deleted; to get a new one, delete the pods labelled %s=%s"
              .formatted(claimName(), Labels.CLUSTER, cluster.getSpec().clusterName()));
    }
    if ("Bound".equals(claim.getStatus().getPhase())) {
      return new Finding(true, "Bound", "/nfs is " + location());
    }
    if (hostPath().isPresent()) {
      try {
        client.resource(volumeFor(claim)).create();
      } catch (KubernetesClientException e) {
        if (e.getCode() != HTTP_CONFLICT) {
          throw e;
        }
      }
    }
    return Finding.no(
        "WaitingForVolume",
        "waits for a volume for the claim %s (%s)".formatted(claimName(), kindOf(claim)));
  }

  private PersistentVolumeClaim claim() {
    return new PersistentVolumeClaimBuilder()
        .withNewMetadata()
        .withNamespace(cluster.getMetadata().getNamespace())
        .withName(claimName())
        .addToLabels(Labels.CLUSTER, cluster.getSpec().clusterName())
        .withAnnotations(
            hostPath().isPresent() ? Map.of(ROOT_ANNOTATION, String.valueOf(root)) : Map.of())
        .endMetadata()
        .withNewSpec()
        .withAccessModes(SHARED)
        .withStorageClassName(
            Objects.requireNonNullElse(cluster.getSpec().storageClassName(), HOST_PATH_CLASS))
        .withNewResources()
        .addToRequests("storage", new Quantity(cluster.getSpec().localVolumeCapacity() + "Gi"))
        .endResources()
        .endSpec()
        .build();
  }

  private PersistentVolume volumeFor(PersistentVolumeClaim claim) {
    return new PersistentVolumeBuilder()
        .withNewMetadata()
        .withName("jmpi-" + claim.getMetadata().getUid())
        .withLabels(claim.getMetadata().getLabels())
        .endMetadata()
        .withNewSpec()
        .withAccessModes(SHARED)
        .withStorageClassName(HOST_PATH_CLASS)
        .withCapacity(claim.getSpec().getResources().getRequests())
        .withPersistentVolumeReclaimPolicy("Retain")
        .withNewHostPath(String.valueOf(root), "Directory")
        .withNewClaimRef()
        .withNamespace(claim.getMetadata().getNamespace())
        .withName(claim.getMetadata().getName())
        .withUid(claim.getMetadata().getUid())
        .endClaimRef()
        .endSpec()
        .build();
  }
}
