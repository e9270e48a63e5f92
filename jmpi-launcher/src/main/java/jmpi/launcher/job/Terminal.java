package jmpi.launcher.job;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import jmpi.internal.control.JobPlan;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.Waits;

/** Passes the ranks' output on to jmpirun's two streams, or to files. */
public final class Terminal {
  private static final long PROMPT_CHECK_MILLIS = 50;

  private final ReentrantLock lock = new ReentrantLock();
  private final OutputRules rules;
  private final RankLabels labels = new RankLabels();
  private final OutputFiles files;
  private final LineMerger out;
  private final LineMerger err;
  private final Waits waits = new Waits(this::say);
  private volatile boolean broken;

  public Terminal(OutputStream out, OutputStream err, OutputRules rules) {
    this.rules = rules;
    files = new OutputFiles(rules, labels);
    this.out = merger(out, false);
    this.err = merger(err, true);
  }

  private LineMerger merger(OutputStream target, boolean error) {
    return new LineMerger(
        bytes -> {
          try {
            target.write(bytes);
          } catch (IOException e) {
            if (!error) {
              broken = true;
            }
          }
        },
        rank -> labels.fill(rules.prefix(), rank, error),
        error || rules.merge());
  }

  /** Where the start says what it waits for. */
  public Waits waits() {
    return waits;
  }

  /** Learns of the ranks that are about to start, and makes their files. */
  void expect(JobPlan plan) {
    labels.sizeIs(plan.size());
    boolean hasFiles = !rules.outFile().isEmpty() || !rules.errFile().isEmpty();
    for (int rank = plan.world().first(); rank < plan.size(); rank++) {
      labels.hostIs(rank, plan.job().hostNames().get(plan.job().hostOfRank().get(rank)));
      if (hasFiles) {
        files.create(rank);
      }
    }
  }

  /** Shows a line of rank 0 that stays unfinished for this long: it may be asking for input. */
  public void showPromptsAfter(long millis) {
    Daemons.start(
        "jmpi-prompts",
        () -> {
          while (true) {
            Thread.sleep(PROMPT_CHECK_MILLIS);
            locked(
                () -> {
                  out.showPrompt(millis);
                  err.showPrompt(millis);
                });
          }
        });
  }

  /** Takes bytes from a rank, and waits while the stream's reader is behind. */
  void print(int rank, boolean error, byte[] bytes) {
    boolean toErr = error && !rules.merge();
    boolean toFile = !rules.file(toErr).isEmpty();
    if (toFile) {
      files.take(rank, toErr, bytes);
    }
    if (!toFile || rules.copy()) {
      locked(() -> (toErr ? err : out).take(rank, bytes));
    }
  }

  /** Prints the last lines of ranks that did not finish them. */
  void finish() {
    files.flush();
    locked(
        () -> {
          out.flush();
          err.flush();
        });
  }

  /** Prints a message of jmpirun's own, even while nobody reads standard output. */
  public void say(String message) {
    err.interject("jmpirun: ".concat(message));
  }

  /** Whether a write is under way, which lasts as long as the reader likes. */
  boolean isBusy() {
    return lock.isLocked();
  }

  /** Whether standard output takes no more, as after {@code | head}. */
  boolean isBroken() {
    return broken;
  }

  /** Why output could not be written to its file, if so. */
  Optional<String> problem() {
    return files.problem();
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }
}
