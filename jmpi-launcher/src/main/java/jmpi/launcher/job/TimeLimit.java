package jmpi.launcher.job;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import jmpi.internal.text.Text;
import jmpi.launcher.lifecycle.Failure;
import jmpi.launcher.protocol.Daemons;
import jmpi.launcher.spi.LaunchException;

/** The time that --timeout leaves a job. */
public final class TimeLimit {
  /** How long a reader gets to take the last output when the time is up. */
  private static final long GRACE_MILLIS = 1000;

  private final long millis;
  private long startNanos = System.nanoTime();
  private boolean held;
  private long heldSinceNanos;

  /** A limit that runs from now, or with 0 none. */
  public TimeLimit(long millis) {
    this.millis = millis;
  }

  /** Gets an answer from the hosts, unless the time is up first. */
  public <T> T awaitHosts(Supplier<T> question) throws InterruptedException {
    if (millis == 0) {
      return question.get();
    }
    FutureTask<T> answer = new FutureTask<>(question::get);
    Daemons.start("jmpi-hosts", answer::run);
    try {
      return answer.get(millisLeft(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (TimeoutException e) {
      answer.cancel(true);
      throw LaunchException.timeout(failure().message() + ", while waiting for its hosts");
    }
  }

  /** Does a write that a stalled reader could hold up for ever, and says whether it ended. */
  boolean write(Runnable writing) throws InterruptedException {
    if (millis == 0) {
      writing.run();
      return true;
    }
    Thread writer = Daemons.start("jmpi-last-output", writing::run);
    writer.join(Math.max(millisLeft(), GRACE_MILLIS));
    return !writer.isAlive();
  }

  /** Stops the clock, or lets it run on. */
  void hold(boolean hold) {
    if (hold && !held) {
      heldSinceNanos = System.nanoTime();
    } else if (held && !hold) {
      startNanos += System.nanoTime() - heldSinceNanos;
    }
    held = hold;
  }

  boolean isUp() {
    return millis > 0 && millisLeft() < 0;
  }

  Failure failure() {
    return new Failure(
        LaunchException.TIMED_OUT,
        "the job timed out after " + Text.plain(millis / 1e3) + " s (--timeout)");
  }

  private long millisLeft() {
    long now = held ? heldSinceNanos : System.nanoTime();
    return millis - TimeUnit.NANOSECONDS.toMillis(now - startNanos);
  }
}
