package jmpi.internal.transport.tcp;

import java.time.Duration;
import jmpi.internal.bootstrap.Job;

/**
 * How long each step of connecting may take.
 *
 * @param headStart before the next address is tried as well
 * @param connect for the peer's kernel, which answers even while its JVM is paused
 * @param answer for the peer itself, which may be in a long garbage collection
 * @param stranger for whoever connected to prove itself; a paused rank that is dropped dials again
 */
record Patience(Duration headStart, Duration connect, Duration answer, Duration stranger) {
  static final Patience DEFAULT =
      new Patience(
          Duration.ofMillis(500),
          Duration.ofSeconds(20),
          Duration.ofMinutes(10),
          Duration.ofSeconds(10));

  /** A rank may stand at a breakpoint in any step, and for any time. */
  static Patience of(Job job) {
    if (job.setting("internal.debug.rank").isEmpty()) {
      return DEFAULT;
    }
    Duration year = Duration.ofDays(365);
    return new Patience(DEFAULT.headStart, year, year, year);
  }
}
