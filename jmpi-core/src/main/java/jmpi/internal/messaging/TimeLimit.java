package jmpi.internal.messaging;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Operation;

/**
 * An operation that is done when its time is up. A wait for it or another is an ordinary wait, so
 * the engine needs no clock, and the search for deadlocks sees that the wait will end.
 */
final class TimeLimit extends Operation implements AutoCloseable {
  private final CompletableFuture<Boolean> timer = new CompletableFuture<>();

  TimeLimit(Engine engine, Duration limit) {
    var _ = timer.thenRun(() -> engine.visit(() -> engine.complete(this)));
    var _ = timer.completeOnTimeout(true, NANOSECONDS.convert(limit), NANOSECONDS);
  }

  /** Stops the timer, which would otherwise be kept until its time. */
  @Override
  public void close() {
    timer.cancel(false);
  }
}
