package jmpi.launcher.diagnosis;

import java.util.concurrent.TimeUnit;

/** The time by which rounds are spaced. */
final class Clock {
  private Clock() {}

  static long millis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
