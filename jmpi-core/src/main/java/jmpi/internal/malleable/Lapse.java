package jmpi.internal.malleable;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The time and the safe points since something happened, against a limit for each. */
final class Lapse {
  private final long nanos;
  private final long safePoints;
  private long sinceNanos = System.nanoTime();
  private long sinceSafePoint;

  Lapse(Duration time, long safePoints) {
    this.nanos = TimeUnit.NANOSECONDS.convert(time);
    this.safePoints = safePoints;
  }

  void restart(long safePoint) {
    sinceNanos = System.nanoTime();
    sinceSafePoint = safePoint;
  }

  boolean timeIsUp() {
    return System.nanoTime() - sinceNanos >= nanos;
  }

  boolean countIsUp(long safePoint) {
    return safePoint - sinceSafePoint >= safePoints;
  }
}
