package jmpi.internal.malleable;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Saving;
import jmpi.internal.runtime.Settings;
import jmpi.internal.state.Registry;
import org.jspecify.annotations.Nullable;

/** Where and when a job saves its state. */
final class Checkpoints {
  static final Duration USUAL_INTERVAL = Duration.ofMinutes(1);

  /** Often enough that a restart loses little. */
  private static final Duration RESTART_INTERVAL = Duration.ofSeconds(10);

  private final Job job;
  private final Path folder;
  private final Lapse sinceSave;
  private final Registry state;
  private final Progress progress;

  private Checkpoints(Job job, Path folder, Lapse sinceSave, Registry state, Progress progress) {
    this.job = job;
    this.folder = folder;
    this.sinceSave = sinceSave;
    this.state = state;
    this.progress = progress;
  }

  /**
   * As the job's settings have it, or else the program, or else {@code jmpirun --restart}; null if
   * none of them names a folder.
   */
  static @Nullable Checkpoints of(
      Job job, @Nullable Path ownFolder, Duration ownInterval, Registry state, Progress progress) {
    Optional<Path> forRestarts = job.setting("restart.dir").map(Checkpoints::path);
    Path folder =
        job.setting("checkpoint.dir")
            .filter(text -> !text.isBlank())
            .map(Checkpoints::path)
            .orElse(ownFolder != null ? ownFolder : forRestarts.orElse(null));
    if (folder == null) {
      return null;
    }
    Settings settings = new Settings(job);
    long iterations = settings.number("checkpoint.iterations", 0);
    Duration usual = ownFolder == null && forRestarts.isPresent() ? RESTART_INTERVAL : ownInterval;
    Lapse sinceSave =
        new Lapse(
            settings.seconds("checkpoint.interval", usual),
            iterations == 0 ? Long.MAX_VALUE : iterations);
    return new Checkpoints(job, folder.toAbsolutePath(), sinceSave, state, progress);
  }

  /** Only rank 0's answer counts, since clocks differ. */
  boolean areDue() {
    return sinceSave.countIsUp(progress.safePoints) || sinceSave.timeIsUp();
  }

  /** Begins the wait for the next save. */
  void restart() {
    sinceSave.restart(progress.safePoints);
  }

  /** Collective: replaces the state by the checkpoint's, if there is one. */
  boolean resume(Communicator ranks) {
    try (Saving trial = new Saving(ranks, folder);
        Loading in = new Loading(ranks, folder)) {
      trial.checkFolder();
      if (!in.exists()) {
        return false;
      }
      state.restore(in);
      progress.safePoints = in.readLongOnAll();
      progress.resizes = (int) in.readLongOnAll();
      in.finish();
      if (ranks.rank() == 0) {
        job.notice("resuming from " + in.file() + ", saved at safe point " + progress.safePoints);
      }
      return true;
    }
  }

  /** Collective. */
  void save(Communicator ranks) {
    try (Saving out = new Saving(ranks, folder)) {
      state.save(out);
      out.write(
          file -> {
            file.writeLong(progress.safePoints);
            file.writeLong(progress.resizes);
          });
      out.commit();
    } finally {
      restart();
    }
  }

  /** Collective: a full disk is no reason to lose the run as well. */
  void saveIfPossible(Communicator ranks) {
    try {
      save(ranks);
    } catch (MpiException e) {
      if (e.kind() != Kind.IO) {
        throw e;
      }
      if (ranks.rank() == 0) {
        job.notice(e.getMessage() + "; the job goes on, and any earlier checkpoint is kept");
      }
    }
  }

  private static Path path(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new MpiException(
          Kind.ARGUMENT, "the setting checkpoint.dir is no folder's name: " + e.getMessage(), e);
    }
  }
}
