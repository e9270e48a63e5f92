package jmpi.internal.malleable;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Settings;
import jmpi.internal.checkpoint.Folder;
import jmpi.internal.checkpoint.Loading;
import jmpi.internal.checkpoint.Provenance;
import jmpi.internal.checkpoint.Saving;
import jmpi.internal.control.Program;
import jmpi.internal.state.Registry;
import org.jspecify.annotations.Nullable;

/** Where and when a job saves its state. */
final class Checkpoints {
  static final Duration USUAL_INTERVAL = Duration.ofMinutes(1);

  /** Often enough that a restart loses little. */
  private static final Duration RESTART_INTERVAL = Duration.ofSeconds(10);

  /** A job that was killed just now may need a moment to let go of its lock. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  /** For this job's own earlier rank 0, before a restart or a resize. */
  private static final Duration PATIENCE_WITH_ITSELF = Duration.ofSeconds(30);

  private final Job job;
  private final Folder folder;
  private final Provenance provenance;
  private final IntervalTimer sinceSave;
  private final Registry state;
  private final Progress progress;

  private Checkpoints(
      Job job,
      Path folder,
      Provenance provenance,
      IntervalTimer sinceSave,
      Registry state,
      Progress progress) {
    this.job = job;
    this.folder = new Folder(folder, job::notice);
    this.provenance = provenance;
    this.sinceSave = sinceSave;
    this.state = state;
    this.progress = progress;
  }

  /**
   * As the job's settings have it, or else the program, or else {@code jmpirun --restart}; null if
   * none of them names a folder.
   */
  static @Nullable Checkpoints of(
      Job job,
      @Nullable Path ownFolder,
      Duration ownInterval,
      @Nullable String ownInput,
      Registry state,
      Progress progress) {
    Optional<Path> forRestarts = job.setting("restart.dir").map(Checkpoints::path);
    Optional<Path> fallback =
        job.setting("checkpoint.fallback").map(Checkpoints::path).or(() -> forRestarts);
    Path folder =
        job.setting("checkpoint.dir")
            .filter(text -> !text.isBlank())
            .map(Checkpoints::path)
            .orElse(ownFolder != null ? ownFolder : fallback.orElse(null));
    if (folder == null) {
      return null;
    }
    Settings settings = new Settings(job);
    long iterations = settings.number("checkpoint.iterations", 0);
    Duration usual = ownFolder == null && forRestarts.isPresent() ? RESTART_INTERVAL : ownInterval;
    IntervalTimer sinceSave =
        new IntervalTimer(
            settings.seconds("checkpoint.interval", usual),
            iterations == 0 ? Long.MAX_VALUE : iterations);
    // Under --files the ranks may run in a new folder, which has this one only if it was sent too.
    String base = Files.exists(folder) ? "" : System.getProperty(Program.LASTING_FOLDER, "");
    Path lasting = Path.of(base).resolve(folder);
    Path place = (isSpawned(job) ? lasting.resolve(nameOfSpawned(job)) : lasting).toAbsolutePath();
    return new Checkpoints(
        job, place, Provenance.ofThisProgram(ownInput), sinceSave, state, progress);
  }

  static boolean isSpawned(Job job) {
    return job.processManager().filter(board -> board.parent().isPresent()).isPresent();
  }

  /**
   * The same for the same spawn in another run. Its ranks' numbers tell it from the job's other
   * worlds, but only among runs that began with equally many ranks.
   */
  private static String nameOfSpawned(Job job) {
    String run = Provenance.ofThisProgram(null) + " " + job.setting("start.ranks").orElse("");
    return "spawned-%d-%08x".formatted(job.firstRank(), run.hashCode());
  }

  /** Only rank 0's answer counts, since clocks differ. */
  boolean areDue() {
    return sinceSave.countIsUp(progress.safePoints) || sinceSave.timeIsUp();
  }

  /** Begins the wait for the next save. */
  void restart() {
    sinceSave.restart(progress.safePoints);
  }

  /** Collective: takes the folder, and replaces the state by its checkpoint's if that is due. */
  boolean resume(Communicator ranks) {
    boolean restarted = new Settings(job).number("restart.count", 0) > 0;
    boolean asked = job.setting("checkpoint.resume").filter(Checkpoints::isYes).isPresent();
    // A folder that is of no use fails now, and not hours later at the first save.
    try (Saving trial = new Saving(ranks, folder)) {
      trial.takeFolder(restarted ? PATIENCE_WITH_ITSELF : PATIENCE);
    }
    try (Loading in = new Loading(ranks, folder.path())) {
      if (!in.exists()) {
        if (asked || restarted) {
          tell(ranks, "starting afresh, since " + ranks.hostName(0) + " has no " + in.file());
        }
        return false;
      }
      if (!asked && in.isFinished()) {
        tell(
            ranks,
            "starting afresh, since the run that saved "
                + in.file()
                + " has finished; jmpirun --resume would go on from it");
        return false;
      }
      in.read(state::recognize);
      in.read(file -> provenance.check(file, asked));
      state.restore(in);
      progress.safePoints = in.readLongOnAll();
      progress.resizes = (int) in.readLongOnAll();
      in.finish();
      tell(ranks, "resuming from " + in.file() + ", saved at safe point " + progress.safePoints);
      return true;
    }
  }

  /** Collective. */
  void save(Communicator ranks) {
    try (Saving out = new Saving(ranks, folder)) {
      out.takeFolder(PATIENCE);
      out.write(state::describe);
      out.write(provenance::write);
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
    ifPossible(ranks, () -> save(ranks));
  }

  /** Collective after a resize, which may have made another rank the first. */
  void keepFolder(Communicator ranks) {
    if (ranks.rank() != 0) {
      folder.release();
    }
    try (Saving trial = new Saving(ranks, folder)) {
      ifPossible(ranks, () -> trial.takeFolder(PATIENCE_WITH_ITSELF));
    }
  }

  /** Gives the folder up. Not collective. */
  void close(boolean finished) {
    folder.end(finished);
    folder.release();
  }

  private void ifPossible(Communicator ranks, Runnable step) {
    try {
      step.run();
    } catch (MpiException e) {
      if (e.kind() != Kind.IO) {
        throw e;
      }
      tell(ranks, e.getMessage() + "; the job goes on, and any earlier checkpoint is kept");
    }
  }

  private void tell(Communicator ranks, String notice) {
    if (ranks.rank() == 0) {
      job.notice(notice);
    }
  }

  private static boolean isYes(String setting) {
    return switch (setting.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new MpiException(
              Kind.ARGUMENT,
              "the setting checkpoint.resume is \"" + setting + "\", but must be true or false");
    };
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
