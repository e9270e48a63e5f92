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
import java.time.Instant;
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
import jmpi.operator.kube.Events;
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

  /** For what no watch reports: a deadline, an Event, or the end of a refusal. */
  private static final Duration RETRY = Duration.ofSeconds(5);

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
                ? Stream.of(head(namespace, cluster), lastFinished(namespace, cluster))
                    .flatMap(Optional::stream)
                    .map(ResourceID::fromResource)
                    .collect(toSet())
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

  private boolean isHead(MpiJob job) {
    String uid = job.getMetadata().getUid();
    return head(namespace(job), job.getSpec().clusterName())
        .filter(first -> first.getMetadata().getUid().equals(uid))
        .isPresent();
  }

  /** A node's kubelet may report why a job failed after the launcher's has reported that it did. */
  private Optional<MpiJob> lastFinished(String namespace, String cluster) {
    return watches.jobs.of(namespace, cluster).filter(MpiJob::hasFinished).max(QUEUE_ORDER);
  }

  @Override
  public UpdateControl<MpiJob> reconcile(MpiJob job, Context<MpiJob> context) {
    UpdateControl<MpiJob> control = UpdateControl.noUpdate();
    if (job.hasFinished()) {
      if (Stage.FAILED.word.equals(job.getStatus().result())) {
        afterFailure(job);
      }
      return control;
    }
    try {
      record(job, advance(job));
    } catch (KubernetesClientException e) {
      record(
          job, new Progress(job.hasStarted() ? Stage.RUNNING : Stage.WAITING, Statuses.refusal(e)));
      return control.rescheduleAfter(RETRY);
    }
    return isHead(job) ? control.rescheduleAfter(RETRY) : control;
  }

  /** Its launcher is deleted only now that the status has the cause, which would else be lost. */
  private void afterFailure(MpiJob job) {
    if (job.getStatus().exitCode() == null) {
      watches
          .launchers
          .of(namespace(job), job.getSpec().clusterName())
          .filter(launcher -> launcher.hasOwnerReferenceFor(job))
          .forEach(launcher -> client.resource(launcher).delete());
    }
    if (nodeOutOfMemory(job).isPresent()) {
      record(job, Progress.ofFailed(job.getStatus()));
    }
  }

  private void record(MpiJob job, Progress found) {
    Progress progress =
        found.stage() == Stage.FAILED
            ? nodeOutOfMemory(job).map(found::because).orElse(found)
            : found;
    if (Statuses.write(client, job, progress.asStatusOf(job))) {
      LOG.info(
          "{}/{}: {} {}",
          namespace(job),
          job.getMetadata().getName(),
          progress.stage().word,
          progress.message());
    }
  }

  /** Such a node loses its server and agent too, so jmpirun can tell only that it has gone. */
  private Optional<String> nodeOutOfMemory(MpiJob job) {
    MpiJob.Status status = job.getStatus();
    if (status == null || status.startTime() == null) {
      return Optional.empty();
    }
    Instant start = Instant.parse(status.startTime());
    Instant end =
        Instant.parse(Objects.requireNonNullElseGet(status.completionTime(), Statuses::now));
    return watches
        .pods
        .of(namespace(job), job.getSpec().clusterName())
        .filter(pod -> !isLauncher(pod))
        .filter(
            pod ->
                Pods.lastEnding(pod)
                    .filter(Pods::ranOutOfMemory)
                    .map(ending -> Instant.parse(ending.getFinishedAt()))
                    .filter(time -> !time.isBefore(start) && !time.isAfter(end))
                    .isPresent())
        .map(pod -> pod.getMetadata().getName())
        .min(Comparator.naturalOrder())
        .map(node -> "the node " + node + " ran out of memory (memoryPerNode)");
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
    if (!isHead(job)) {
      return new Progress(Stage.WAITING, "waits for earlier jobs on " + name);
    }
    if (clusters(job).findAny().isEmpty()) {
      return new Progress(Stage.WAITING, "waits for an MpiCluster with the clusterName " + name);
    }
    Optional<MpiCluster> cluster = clusters(job).filter(MpiCluster::takesJobs).findAny();
    if (cluster.isEmpty()) {
      return new Progress(Stage.WAITING, "waits for the cluster " + name + " to be ready");
    }
    if (launcherPods(job).anyMatch(pod -> !Pods.hasEnded(pod) && !Pods.isAbandoned(pod))) {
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
    Events events = new Events(client);
    Progress progress =
        pod.map(found -> launcher.progress(made, found, events))
            .orElseGet(() -> launcher.progress(made, events));
    return progress.stage() == Stage.RUNNING && clusters(job).findAny().isEmpty()
        ? new Progress(Stage.FAILED, "its cluster was deleted")
        : progress;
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
        .filter(JobReconciler::isLauncher);
  }

  private static boolean isLauncher(Pod pod) {
    return Launcher.ROLE.equals(pod.getMetadata().getLabels().get(Labels.ROLE));
  }

  private static String namespace(MpiJob job) {
    return job.getMetadata().getNamespace();
  }
}
