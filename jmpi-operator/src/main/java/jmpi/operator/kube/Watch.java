package jmpi.operator.kube;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one kind that belong to clusters, kept in memory for a reconciler of P. */
public final class Watch<R extends HasMetadata, P extends HasMetadata> {
  /** Whom to wake when something of the cluster with this namespace and clusterName changes. */
  public interface Wake extends BiFunction<String, String, Set<ResourceID>> {}

  private final Class<R> kind;
  private final KubernetesClient client;
  private final Function<R, String> clusterName;
  private final InformerEventSource<R, P> source;

  /** Watches what the operator has labelled. */
  public static <R extends HasMetadata, P extends HasMetadata> Watch<R, P> labelled(
      Class<R> kind, EventSourceContext<P> context, Wake wake) {
    return new Watch<>(kind, Labels.CLUSTER, Labels::clusterOf, context, wake);
  }

  /** Watches all objects of a kind. */
  public static <R extends HasMetadata, P extends HasMetadata> Watch<R, P> all(
      Class<R> kind, Function<R, String> clusterName, EventSourceContext<P> context, Wake wake) {
    return new Watch<>(kind, null, clusterName, context, wake);
  }

  private Watch(
      Class<R> kind,
      @Nullable String selector,
      Function<R, String> clusterName,
      EventSourceContext<P> context,
      Wake wake) {
    this.kind = kind;
    this.client = context.getClient();
    this.clusterName = clusterName;
    source =
        new InformerEventSource<>(
            InformerEventSourceConfiguration.from(kind, context.getPrimaryResourceClass())
                .withLabelSelector(selector)
                .withSecondaryToPrimaryMapper(
                    (R changed) ->
                        wake.apply(
                            changed.getMetadata().getNamespace(), clusterName.apply(changed)))
                // Spares the SDK an index that nothing here asks.
                .withPrimaryToSecondaryMapper((P _) -> Set.of())
                .build(),
            context);
  }

  public InformerEventSource<R, P> source() {
    return source;
  }

  /** Those of one cluster, as last heard of. */
  public Stream<R> of(String namespace, String cluster) {
    return source.list(namespace, object -> clusterName.apply(object).equals(cluster));
  }

  /** One by name. That it is absent is never taken from memory, which may lag. */
  public Optional<R> find(String namespace, String name) {
    return source
        .get(new ResourceID(name, namespace))
        .or(
            () ->
                Optional.ofNullable(
                    client.resources(kind).inNamespace(namespace).withName(name).get()));
  }
}
