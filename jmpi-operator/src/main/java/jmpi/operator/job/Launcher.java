package jmpi.operator.job;

import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import jmpi.operator.api.MpiJob;
import jmpi.operator.cluster.PodSpecs;
import jmpi.operator.job.Progress.Stage;
import jmpi.operator.kube.Events;
import jmpi.operator.kube.Labels;
import jmpi.operator.kube.Pods;

/** The Job that runs an MpiJob's command through launcher.sh, and what its pod reports. */
record Launcher(MpiJob job) {
  static final String ROLE = "launcher";

  private static final String NO_MEMORY = "the launcher ran out of memory";

  /** The same after a restart of the operator, so that the API server refuses a second one. */
  String name() {
    return Labels.unique(job.getSpec().jobName(), job);
  }

  String folder() {
    return PodSpecs.SHARED_FOLDER + "/jobs/" + name();
  }

  Job toJob(PodSpecs pods) {
    MpiJob.Spec spec = job.getSpec();
    List<String> arguments = new ArrayList<>(List.of(folder(), spec.command()));
    if (spec.deadlineSeconds() != null) {
      // Not the Job's own deadline, which deletes the pod and its report with it.
      arguments.add(spec.deadlineSeconds().toString());
    }
    Map<String, String> labels =
        Map.of(Labels.CLUSTER, spec.clusterName(), Labels.ROLE, ROLE, Labels.JOB, spec.jobName());
    ObjectMeta metadata = Labels.ownedBy(job, spec.clusterName(), name());
    metadata.setLabels(labels);
    return new JobBuilder()
        .withMetadata(metadata)
        .withNewSpec()
        .withBackoffLimit(0)
        .withNewTemplate()
        .withNewMetadata()
        .withLabels(labels)
        .endMetadata()
        .withSpec(pods.launcher(arguments))
        .endTemplate()
        .endSpec()
        .build();
  }

  Progress progress(Job made, Pod pod, Events events) {
    if (Pods.isAbandoned(pod)) {
      return new Progress(
          Stage.FAILED, "the launcher was lost: " + Pods.obstacle(pod).orElseThrow());
    }
    if (!Pods.hasEnded(pod)) {
      return Pods.isRunning(pod)
          ? new Progress(Stage.RUNNING, "")
          : starting(made, events.obstacle(pod).orElse("its pod is pending"));
    }
    String eviction = Pods.words(pod.getStatus().getReason(), pod.getStatus().getMessage());
    return Pods.ending(pod)
        .map(ending -> outcome(ending, eviction))
        .orElseGet(() -> new Progress(Stage.FAILED, "the launcher failed: " + eviction));
  }

  /** Progress when there is no pod: not yet, or no longer. */
  Progress progress(Job podless, Events events) {
    if (has(podless, "Complete")) {
      return new Progress(Stage.SUCCEEDED, "the launcher's pod was deleted", 0, null, null);
    }
    return has(podless, "Failed")
        ? new Progress(Stage.FAILED, "the launcher's pod was deleted")
        : starting(podless, events.warning(podless).orElse("it has no pod yet"));
  }

  /** The command's own deadline runs inside the pod, so it cannot end a pod that never starts. */
  private Progress starting(Job made, String obstacle) {
    Duration allowed = job.getSpec().startDeadline();
    Instant since = Instant.parse(made.getMetadata().getCreationTimestamp());
    return since.plus(allowed).isAfter(Instant.now())
        ? new Progress(Stage.RUNNING, "the launcher waits: " + obstacle)
        : new Progress(
            Stage.FAILED,
            "the launcher did not start in %d s: %s".formatted(allowed.toSeconds(), obstacle));
  }

  private static boolean has(Job launcher, String condition) {
    return launcher.getStatus() != null
        && launcher.getStatus().getConditions().stream()
            .anyMatch(each -> each.getType().equals(condition) && each.getStatus().equals("True"));
  }

  private Progress outcome(ContainerStateTerminated ending, String eviction) {
    int code = ending.getExitCode();
    String[] report =
        Objects.requireNonNullElse(ending.getMessage(), "")
            .split(Pattern.quote("\n--" + folder() + "--\n"), 3);
    if (report.length < 3 && Pods.ranOutOfMemory(ending)) {
      // With cgroup v2 the kernel kills all of a container's processes, so launcher.sh too.
      return new Progress(
          Stage.FAILED, NO_MEMORY + "; its output is in " + folder(), code, null, null);
    }
    if (report.length < 3) {
      String why =
          eviction.isEmpty() ? Pods.words(ending.getReason(), ending.getMessage()) : eviction;
      return code == 0
          ? new Progress(Stage.SUCCEEDED, "the launcher left no report", code, null, null)
          : new Progress(Stage.FAILED, "the launcher failed: " + why, code, null, null);
    }
    String note = report[0];
    if (note.equals("deadline")) {
      String message = "stopped after " + job.getSpec().deadlineSeconds() + " s";
      return new Progress(Stage.EXPIRED, message, code, report[1], report[2]);
    }
    if (code != 0 && note.isEmpty()) {
      note = Pods.ranOutOfMemory(ending) ? NO_MEMORY : "the command exited with " + code;
    }
    return new Progress(
        code == 0 ? Stage.SUCCEEDED : Stage.FAILED,
        eviction.isEmpty() ? note : eviction,
        code,
        report[1],
        report[2]);
  }
}
