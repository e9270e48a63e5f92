package jmpi.internal.malleable;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The time and the safe points since something happened, against a limit for each. */
final class IntervalTimer {
  private final long nanos;
  private final long safePoints;

  /**
   * Lives until the time is up. Asking it costs a volatile read, where the clock would add a fifth
   * to a safe point. The JDK's shared timer would pass for a thread that might yet end a deadlock.
   */
  private @Nullable Thread timer;

  private long sinceSafePoint;

  IntervalTimer(Duration time, long safePoints) {
    this.nanos = TimeUnit.NANOSECONDS.convert(time);
    this.safePoints = safePoints;
  }

  void restart(long safePoint) {
    if (timer != null) {
      timer.interrupt();
    }
    if (nanos > 0) {
      timer = Thread.ofPlatform().daemon().name("jmpi-interval").start(this::sleep);
    }
    sinceSafePoint = safePoint;
  }

  boolean timeIsUp() {
    return timer == null || !timer.isAlive();
  }

  boolean countIsUp(long safePoint) {
    return safePoint - sinceSafePoint >= safePoints;
  }

  private void sleep() {
    try {
      TimeUnit.NANOSECONDS.sleep(nanos);
    } catch (InterruptedException expected) {
      // Another timer has taken over.
    }
  }
}
