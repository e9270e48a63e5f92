package jmpi.operator.job;

import static java.util.stream.Collectors.toSet;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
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
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jmpi.operator.api.MpiCluster;
import jmpi.operator.api.MpiJob;
import jmpi.operator.cluster.PodSpecs;
import jmpi.operator.job.Progress.Stage;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Pods;
import jmpi.operator.kube.Statuses;
import jmpi.operator.kube.Watch;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts the job at the head of each cluster's queue, and follows it to its end. A job runs once
 * because its launcher has one name, is never made again once the status names it, and refuses an
 * execution folder that exists.
 */
@ControllerConfiguration(generationAwareEventProcessing = false)
// By default the SDK gives up after five tries, and looks again in ten hours.
@GradualRetry(maxAttempts = Integer.MAX_VALUE, maxInterval = 10_000)
public final class JobReconciler implements Reconciler<MpiJob> {
  private static final Logger LOG = LoggerFactory.getLogger(JobReconciler.class);
  private static final Duration RETRY = Duration.ofSeconds(10);

  /** Creation times are whole seconds, and one kubectl apply makes many jobs in one. */
  private static final Comparator<MpiJob> QUEUE_ORDER =
      Comparator.comparing((MpiJob job) -> !job.hasStarted())
          .thenComparing(job -> job.getMetadata().getCreationTimestamp())
          .thenComparingInt(job -> job.ticket().length())
          .thenComparing(MpiJob::ticket);

  private final KubernetesClient client;
  private final @Nullable Path volumeRoot;

  @SuppressWarnings("NullAway.Init") // The SDK calls prepareEventSources before all else.
  private Watches watches;

  private record Watches(
      Watch<MpiJob, MpiJob> jobs,
      Watch<MpiCluster, MpiJob> clusters,
      Watch<Job, MpiJob> launchers,
      Watch<Pod, MpiJob> pods) {}

  public JobReconciler(KubernetesClient client, @Nullable Path volumeRoot) {
    this.client = client;
    this.volumeRoot = volumeRoot;
  }

  @Override
  public List<EventSource<?, MpiJob>> prepareEventSources(EventSourceContext<MpiJob> context) {
    Watch.Wake head =
        (namespace, cluster) ->
            watches.jobs.source().isRunning()
                ? head(namespace, cluster).map(ResourceID::fromResource).stream().collect(toSet())
                : Set.of();
    watches =
        new Watches(
            Watch.all(MpiJob.class, job -> job.getSpec().clusterName(), context, head),
            Watch.all(MpiCluster.class, cluster -> cluster.getSpec().clusterName(), context, head),
            Watch.labelled(Job.class, context, head),
            Watch.labelled(Pod.class, context, head));
    return List.of(
        watches.jobs.source(),
        watches.clusters.source(),
        watches.launchers.source(),
        watches.pods.source());
  }

  private Optional<MpiJob> head(String namespace, String cluster) {
    return watches.jobs.of(namespace, cluster).filter(job -> !job.hasFinished()).min(QUEUE_ORDER);
  }

  @Override
  public UpdateControl<MpiJob> reconcile(MpiJob job, Context<MpiJob> context) {
    UpdateControl<MpiJob> control = UpdateControl.noUpdate();
    if (job.hasFinished()) {
      return control;
    }
    Progress progress;
    try {
      progress = advance(job);
    } catch (KubernetesClientException e) {
      progress =
          new Progress(job.hasStarted() ? Stage.RUNNING : Stage.WAITING, Statuses.refusal(e));
      control.rescheduleAfter(RETRY);
    }
    if (Statuses.write(client, job, progress.asStatusOf(job))) {
      LOG.info(
          "{}/{}: {} {}",
          namespace(job),
          job.getMetadata().getName(),
          progress.stage().word,
          progress.message());
    }
    return control;
  }

  private Progress advance(MpiJob job) {
    Optional<Job> launcher = watches.launchers.find(namespace(job), new Launcher(job).name());
    if (launcher.isPresent()) {
      return follow(job, launcher.get());
    }
    if (job.hasStarted()) {
      boolean orphaned = clusters(job).findAny().isEmpty();
      return new Progress(
          Stage.FAILED, "its " + (orphaned ? "cluster" : "launcher") + " was deleted");
    }
    return startInTurn(job);
  }

  private Progress startInTurn(MpiJob job) {
    String name = job.getSpec().clusterName();
    String uid = job.getMetadata().getUid();
    if (head(namespace(job), name)
        .filter(first -> first.getMetadata().getUid().equals(uid))
        .isEmpty()) {
      return new Progress(Stage.WAITING, "waits for earlier jobs on " + name);
    }
    if (clusters(job).findAny().isEmpty()) {
      return new Progress(Stage.WAITING, "waits for an MpiCluster with the clusterName " + name);
    }
    Optional<MpiCluster> cluster = clusters(job).filter(MpiCluster::takesJobs).findAny();
    if (cluster.isEmpty()) {
      return new Progress(Stage.WAITING, "waits for the cluster " + name + " to be ready");
    }
    if (launcherPods(job).anyMatch(pod -> !Pods.hasEnded(pod))) {
      return new Progress(Stage.WAITING, "waits for an earlier job's launcher to stop");
    }
    String secret = Objects.requireNonNull(cluster.get().getStatus().sshSecret());
    client
        .resource(new Launcher(job).toJob(new PodSpecs(cluster.get(), volumeRoot, secret)))
        .create();
    return new Progress(Stage.RUNNING, "");
  }

  private Progress follow(MpiJob job, Job made) {
    Launcher launcher = new Launcher(job);
    Optional<Pod> pod =
        launcherPods(job)
            .filter(each -> each.hasOwnerReferenceFor(made))
            .findAny()
            .or(() -> unheardOfPod(made));
    Progress progress = pod.map(launcher::progress).orElseGet(() -> launcher.progress(made));
    if (progress.stage() == Stage.RUNNING && clusters(job).findAny().isEmpty()) {
      client.resource(made).delete();
      return new Progress(Stage.FAILED, "its cluster was deleted");
    }
    return progress;
  }

  /** The watch of pods may lag behind that of their Job. */
  private Optional<Pod> unheardOfPod(Job launcher) {
    return client
        .pods()
        .inNamespace(launcher.getMetadata().getNamespace())
        .withLabelSelector(launcher.getSpec().getSelector())
        .list()
        .getItems()
        .stream()
        .findAny();
  }

  private Stream<MpiCluster> clusters(MpiJob job) {
    return watches.clusters.of(namespace(job), job.getSpec().clusterName());
  }

  private Stream<Pod> launcherPods(MpiJob job) {
    return watches
        .pods
        .of(namespace(job), job.getSpec().clusterName())
        .filter(pod -> Launcher.ROLE.equals(pod.getMetadata().getLabels().get(Labels.ROLE)));
  }

  private static String namespace(MpiJob job) {
    return job.getMetadata().getNamespace();
  }
}
