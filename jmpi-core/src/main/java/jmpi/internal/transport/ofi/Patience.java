package jmpi.internal.transport.ofi;

import java.time.Duration;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.bootstrap.Settings;

/**
 * How many ticks a link waits before its peer counts as lost.
 *
 * @param connect for the provider to take the first packet
 * @param answer for it to take a later one, which it may not while the peer collects garbage
 * @param missingPacket for a packet that a later one has overtaken
 */
record Patience(long connect, long answer, long missingPacket) {
  static final long TICK_NANOS = 100_000_000;

  /** A rank may stand at a breakpoint for any time. */
  static Patience of(Job job) {
    if (job.setting("internal.debug.rank").isPresent()) {
      return new Patience(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
    }
    Duration limit = new Settings(job).seconds("ofi.timeout", Duration.ofMinutes(1));
    long ticks = Math.max(1, limit.toNanos() / TICK_NANOS);
    return new Patience(ticks, 10 * ticks, Math.ceilDiv(ticks, 6));
  }

  static String inSeconds(long ticks) {
    return Math.round(ticks * (TICK_NANOS / 1e9)) + " s";
  }
}
