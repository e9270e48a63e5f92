package jmpi.launcher.job;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jmpi.launcher.diagnosis.Diagnosis;
import jmpi.launcher.lifecycle.Failure;
import jmpi.launcher.lifecycle.LeftoverReport;
import org.jspecify.annotations.Nullable;

/** jmpirun's last words on a job that has ended, and its exit status. */
final class JobReport {
  static final int BROKEN_PIPE = 141;

  private final Terminal terminal;
  private final TimeLimit limit;
  private final @Nullable Profiling profiling;

  JobReport(Terminal terminal, TimeLimit limit, @Nullable Profiling profiling) {
    this.terminal = terminal;
    this.limit = limit;
    this.profiling = profiling;
  }

  /** Prints the ranks' last output, and gives the failure if it could not all be written. */
  Optional<Failure> finishOutput() throws InterruptedException {
    return limit.write(terminal::finish)
        ? failure(terminal.problem())
        : Optional.of(limit.failure());
  }

  /** Prints the warnings on a job that ran to its end, and gives the error that it has, if any. */
  Optional<Failure> audit(LeftoverReport leftovers, Diagnosis diagnosis)
      throws InterruptedException {
    limit.write(() -> leftovers.warnings().forEach(terminal::say));
    return failure(diagnosis.verdict().or(leftovers::error));
  }

  private static Optional<Failure> failure(Optional<String> message) {
    return message.map(text -> new Failure(1, text));
  }

  /** Names the failure, writes the profile, and gives the exit status. */
  int conclude(Optional<Failure> failure) throws InterruptedException {
    if (failure.isEmpty()) {
      return !writeProfile("") ? 1 : terminal.isBroken() ? BROKEN_PIPE : 0;
    }
    limit.write(() -> terminal.say(failure.get().message()));
    writeProfile(failure.get().message());
    return failure.get().status();
  }

  /** The files are written in full, however little time is left for the terminal. */
  private boolean writeProfile(String whyFailed) throws InterruptedException {
    if (profiling == null) {
      return true;
    }
    List<String> messages = new ArrayList<>();
    boolean written = profiling.write(whyFailed, messages::add);
    limit.write(() -> messages.forEach(terminal::say));
    return written;
  }
}
