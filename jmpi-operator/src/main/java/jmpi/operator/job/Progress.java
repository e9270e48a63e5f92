package jmpi.operator.job;

import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import java.util.Objects;
import jmpi.operator.api.MpiJob;
import jmpi.operator.kube.Statuses;
import jmpi.operator.kube.Statuses.Finding;
import org.jspecify.annotations.Nullable;

/** How far a job has come. */
record Progress(
    Stage stage,
    String message,
    @Nullable Integer exitCode,
    @Nullable String stdout,
    @Nullable String stderr) {
  enum Stage {
    WAITING("Waiting"),
    RUNNING("Running"),
    SUCCEEDED("Succeeded"),
    FAILED("Failed"),
    EXPIRED("DeadlineExceeded");

    final String word;

    Stage(String word) {
      this.word = word;
    }
  }

  Progress(Stage stage, String message) {
    this(stage, message, null, null, null);
  }

  /** That of a job whose status says that it has failed. */
  static Progress ofFailed(MpiJob.Status status) {
    return new Progress(
        Stage.FAILED,
        Objects.requireNonNullElse(status.message(), ""),
        status.exitCode(),
        status.stdout(),
        status.stderr());
  }

  /** With the cause of a failure before its message, unless it is there already. */
  Progress because(String cause) {
    return message.contains(cause)
        ? this
        : new Progress(stage, cause + "; " + message, exitCode, stdout, stderr);
  }

  MpiJob.Status asStatusOf(MpiJob job) {
    MpiJob.Status before = job.getStatus();
    List<Condition> earlier = before == null ? List.of() : before.conditions();
    long generation = job.getMetadata().getGeneration();
    boolean started = stage != Stage.WAITING;
    boolean finished = started && stage != Stage.RUNNING;
    boolean succeeded = stage == Stage.SUCCEEDED;
    String startTime = before == null ? null : before.startTime();
    String endTime = before == null ? null : before.completionTime();
    Launcher launcher = new Launcher(job);
    return new MpiJob.Status(
        finished ? "Finished" : stage.word,
        finished ? stage.word : null,
        message.isEmpty() ? null : message,
        exitCode,
        stdout,
        stderr,
        started ? launcher.folder() : null,
        started ? launcher.name() : null,
        started ? Objects.requireNonNullElseGet(startTime, Statuses::now) : null,
        finished ? Objects.requireNonNullElseGet(endTime, Statuses::now) : null,
        job.ticket(),
        List.of(
            finding(finished).as("Finished", earlier, generation),
            finding(succeeded).as("Succeeded", earlier, generation),
            finding(finished && !succeeded).as("Failed", earlier, generation)));
  }

  private Finding finding(boolean holds) {
    return new Finding(holds, stage.word, message);
  }
}
