package jmpi.queue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jmpi.queue.core.Job;
import jmpi.queue.core.QueueState;
import jmpi.queue.daemon.QueueSocket;
import jmpi.queue.power.PowerFile;
import jmpi.queue.power.PowerSettings;
import jmpi.queue.store.Journal;
import jmpi.queue.store.QueueFolder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that is about one queue. */
abstract class QueueCommand extends Subcommand {
  @Option(
      names = "--dir",
      paramLabel = "DIR",
      order = Integer.MAX_VALUE,
      description = "The queue's folder. Default: JMPIQ_DIR, or one in ~/.local/state/jmpiq.")
  @Nullable Path dir;

  /** Each Slurm job has a folder of its own, since several may share a home. */
  final Path path() {
    Map<String, String> environment = System.getenv();
    if (dir != null || !environment.getOrDefault("JMPIQ_DIR", "").isEmpty()) {
      return dir != null ? dir : Path.of(environment.get("JMPIQ_DIR"));
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    String states = environment.getOrDefault("XDG_STATE_HOME", "");
    String job = environment.get("SLURM_JOB_ID");
    return (states.isEmpty() ? Path.of(home, ".local", "state") : Path.of(states))
        .resolve("jmpiq", job == null ? "default" : "slurm-" + job);
  }

  final QueueFolder folder() {
    return QueueFolder.open(path());
  }

  /** As of now, or if nothing runs, as of the queue's last change. */
  final QueueState state() {
    QueueState state = new Journal(folder().journal()).state();
    boolean running = QueueSocket.isRunning(folder());
    if (!running && state.hasUnfinishedJobs()) {
      complain("the queue is not running, so this is what it last knew");
    }
    state.readMeters(running ? System.currentTimeMillis() : state.time());
    return state;
  }

  /** Names those of these jobs that the queue's hosts are too few for, and says whether any is. */
  final boolean complainOfTooLarge(QueueState state, List<Job> jobs) {
    List<Job> tooLarge = jobs.stream().filter(state::isTooLarge).toList();
    for (Job job : tooLarge) {
      complain(
          "job %d needs %d slots, and the queue has %d; cancel it, or start the queue on more hosts"
              .formatted(job.id(), job.spec().sizes().least(), state.slots()));
    }
    return !tooLarge.isEmpty();
  }

  static PowerSettings settings(Path file) {
    return new PowerFile(List.of()).parse(file.toString(), PowerFile.text(file));
  }

  final PowerSettings settings() {
    Path file = folder().powerFile();
    return Files.exists(file) ? settings(file) : PowerSettings.NONE;
  }
}
