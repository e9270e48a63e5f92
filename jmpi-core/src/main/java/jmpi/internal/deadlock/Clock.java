package jmpi.internal.deadlock;

import java.util.concurrent.TimeUnit;

/** The time by which rounds are spaced. */
public final class Clock {
  private Clock() {}

  public static long millis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
