package jmpi.operator.cluster;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GradualRetry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.kube.Events;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Statuses;
import jmpi.operator.kube.Statuses.Finding;
import jmpi.operator.kube.Watch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies all of a cluster's objects whenever any changes, which makes, resizes and repairs it. */
@ControllerConfiguration(generationAwareEventProcessing = false)
// By default the SDK gives up after five tries, and looks again in ten hours.
@GradualRetry(maxAttempts = Integer.MAX_VALUE, maxInterval = 10_000)
public final class ClusterReconciler implements Reconciler<MpiCluster> {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterReconciler.class);

  /** For obstacles whose end no watch reports, such as a quota. */
  private static final Duration RETRY = Duration.ofSeconds(10);

  private final KubernetesClient client;
  private final @Nullable Path volumeRoot;

  @SuppressWarnings("NullAway.Init") // The SDK calls prepareEventSources before all else.
  private Watches watches;

  private record Watches(
      Watch<ConfigMap, MpiCluster> maps,
      Watch<Service, MpiCluster> services,
      Watch<NetworkPolicy, MpiCluster> policies,
      Watch<StatefulSet, MpiCluster> sets,
      Watch<PersistentVolumeClaim, MpiCluster> claims,
      Watch<Pod, MpiCluster> pods) {}

  public ClusterReconciler(KubernetesClient client, @Nullable Path volumeRoot) {
    this.client = client;
    this.volumeRoot = volumeRoot;
  }

  @Override
  public List<EventSource<?, MpiCluster>> prepareEventSources(
      EventSourceContext<MpiCluster> context) {
    Watch.Wake namesakes =
        (namespace, name) ->
            context
                .getPrimaryCache()
                .list(namespace, cluster -> cluster.getSpec().clusterName().equals(name))
                .map(ResourceID::fromResource)
                .collect(toSet());
    watches =
        new Watches(
            Watch.labelled(ConfigMap.class, context, namesakes),
            Watch.labelled(Service.class, context, namesakes),
            Watch.labelled(NetworkPolicy.class, context, namesakes),
            Watch.labelled(StatefulSet.class, context, namesakes),
            Watch.labelled(PersistentVolumeClaim.class, context, namesakes),
            Watch.labelled(Pod.class, context, namesakes));
    return List.of(
        watches.maps.source(),
        watches.services.source(),
        watches.policies.source(),
        watches.sets.source(),
        watches.claims.source(),
        watches.pods.source());
  }

  @Override
  public UpdateControl<MpiCluster> reconcile(MpiCluster cluster, Context<MpiCluster> context) {
    Observation found;
    try {
      found = build(cluster);
    } catch (KubernetesClientException e) {
      found = Observation.blocked(Finding.no("Refused", Statuses.refusal(e)));
    }
    if (Statuses.write(client, cluster, found.asStatusOf(cluster))) {
      LOG.info(
          "{}/{}: {}",
          cluster.getMetadata().getNamespace(),
          cluster.getMetadata().getName(),
          found.overall().message());
    }
    UpdateControl<MpiCluster> control = UpdateControl.noUpdate();
    return found.overall().holds() ? control : control.rescheduleAfter(RETRY);
  }

  /** One at a time, so that of two clusters with one clusterName only the first gets it. */
  private synchronized Observation build(MpiCluster cluster) {
    String namespace = cluster.getMetadata().getNamespace();
    Storage storage = new Storage(cluster, volumeRoot);
    Optional<PersistentVolumeClaim> claim = watches.claims.find(namespace, storage.claimName());
    Optional<Finding> obstacle =
        storage
            .objection()
            .or(() -> nameTaken(cluster))
            .or(() -> claim.flatMap(storage::objection));
    if (obstacle.isPresent()) {
      return Observation.blocked(obstacle.get());
    }

    Parts parts = new Parts(cluster);
    apply(parts.files());
    apply(parts.networkPolicy());
    apply(parts.service());
    Finding volume = storage.ensure(client, claim);
    String secret = SshKeys.ensure(client, watches.maps, cluster);
    StatefulSet set = apply(parts.statefulSet(new PodSpecs(cluster, volumeRoot, secret).node()));
    Map<String, Pod> pods =
        watches
            .pods
            .of(namespace, cluster.getSpec().clusterName())
            .filter(pod -> pod.hasOwnerReferenceFor(set))
            .collect(toMap(pod -> pod.getMetadata().getName(), pod -> pod));
    replaceOutdated(set, pods.values());
    return Observation.of(
        volume, storage.location(), secret, parts.nodes(), set, pods, new Events(client));
  }

  /**
   * Kubernetes would replace one node at a time, which takes hours for a thousand, and in some
   * versions none while any is broken. A cluster takes no jobs meanwhile, so all may go at once.
   */
  private void replaceOutdated(StatefulSet set, Collection<Pod> pods) {
    if (Observation.isObserved(set)
        && pods.stream()
            .anyMatch(pod -> !pod.isMarkedForDeletion() && !Observation.isCurrent(pod, set))) {
      client
          .pods()
          .inNamespace(set.getMetadata().getNamespace())
          .withLabelSelector(set.getSpec().getSelector())
          .withLabelNotIn(Observation.REVISION, set.getStatus().getUpdateRevision())
          .delete();
    }
  }

  /** Somebody else's object is never taken over. */
  private Optional<Finding> nameTaken(MpiCluster cluster) {
    String name = Parts.name(cluster.getSpec());
    return Stream.of(watches.maps, watches.policies, watches.services, watches.sets)
        .<HasMetadata>flatMap(
            watch -> watch.find(cluster.getMetadata().getNamespace(), name).stream())
        .filter(object -> !belongsTo(cluster, object))
        .findFirst()
        .map(
            object ->
                "the %s %s exists, and is not this cluster's".formatted(object.getKind(), name))
        .map(message -> Finding.no("NameTaken", message));
  }

  private static boolean belongsTo(MpiCluster cluster, HasMetadata object) {
    return object.getMetadata().getOwnerReferences().isEmpty()
        ? Labels.clusterOf(object).equals(cluster.getSpec().clusterName())
        : object.hasOwnerReferenceFor(cluster);
  }

  private <T extends HasMetadata> T apply(T object) {
    return client.resource(object).fieldManager("jmpi-operator").forceConflicts().serverSideApply();
  }
}
