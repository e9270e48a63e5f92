package jmpi.internal.malleable;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time and the safe points since something happened, against a limit for each. */
final class Lapse {
  private final long nanos;
  private final long safePoints;

  /** Asking it costs a volatile read, where the clock would add a fifth to a safe point. */
  private CompletableFuture<Boolean> alarm = CompletableFuture.completedFuture(true);

  private long sinceSafePoint;

  Lapse(Duration time, long safePoints) {
    this.nanos = TimeUnit.NANOSECONDS.convert(time);
    this.safePoints = safePoints;
  }

  void restart(long safePoint) {
    if (nanos > 0) {
      alarm.cancel(false);
      alarm = new CompletableFuture<Boolean>().completeOnTimeout(true, nanos, TimeUnit.NANOSECONDS);
    }
    sinceSafePoint = safePoint;
  }

  boolean timeIsUp() {
    return alarm.isDone();
  }

  boolean countIsUp(long safePoint) {
    return safePoint - sinceSafePoint >= safePoints;
  }
}
