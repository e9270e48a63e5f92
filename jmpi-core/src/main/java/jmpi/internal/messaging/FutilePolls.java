package jmpi.internal.messaging;

import java.time.Duration;
import java.util.List;
import jmpi.internal.bootstrap.ProcessTime;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.EngineState.Traffic;
import jmpi.internal.kernel.EngineState.Transfer;
import jmpi.internal.kernel.Envelope;
import org.jspecify.annotations.Nullable;

/**
 * Judges a run of polls that all need a closed rank. Such a poll is often right: a program looks
 * for a stop message between steps of its work, or drains its queue. So it is in vain only if, for
 * a whole period, the rank passes no message and its thread does nothing but spin or sleep.
 */
final class FutilePolls {
  enum Verdict {
    GOES_ON,
    LASTS_LONG,
    DOES_NOTHING_ELSE
  }

  private static final int INTERVALS_PER_PERIOD = 2;
  private static final int PERIODS_BEFORE_WARNING = 5;

  /** A loop with fewer polls in a period may be counting a time limit of its own down. */
  private static final int FEWEST_POLLS = 20;

  /** A thread that is back sooner than this has done no work. */
  private static final long LONGEST_SPIN_NANOS = 1_000;

  private final Engine engine;
  private final long periodNanos;
  private int periods;

  // Of the current period. A loop may poll for several things, and a round is from one poll for
  // the first of them to the next.
  private @Nullable Transfer first;
  private Thread poller = Thread.currentThread();
  private List<Traffic> traffic = List.of();
  private long startNanos;
  private long startCpuNanos;
  private long lastPollNanos;
  private long outsideNanos;
  private long rounds;
  private long spins;
  private int samples;
  private int sleeps;

  FutilePolls(Engine engine, Duration interval) {
    this.engine = engine;
    periodNanos = INTERVALS_PER_PERIOD * interval.toNanos();
  }

  /** Counts a poll that began at this time, and has just ended. */
  Verdict count(Transfer transfer, long pollNanos) {
    if (first == null) {
      begin(transfer);
      return Verdict.GOES_ON;
    }
    outsideNanos += pollNanos - lastPollNanos;
    if (transfer.equals(first)) {
      rounds++;
      spins += outsideNanos < LONGEST_SPIN_NANOS ? 1 : 0;
      outsideNanos = 0;
    }
    lastPollNanos = System.nanoTime();
    if (lastPollNanos - startNanos < periodNanos) {
      return Verdict.GOES_ON;
    }
    boolean quiet = traffic.equals(engine.peers.traffic());
    if (quiet && rounds >= FEWEST_POLLS && doesNothingElse(transfer)) {
      first = null;
      return Verdict.DOES_NOTHING_ELSE;
    }
    begin(transfer);
    periods = quiet ? periods + 1 : 0;
    return periods == PERIODS_BEFORE_WARNING ? Verdict.LASTS_LONG : Verdict.GOES_ON;
  }

  /** Looks at the polling thread from another. Returns whether it should again. */
  boolean sample() {
    samples++;
    sleeps += poller.getState() == Thread.State.TIMED_WAITING ? 1 : 0;
    return first != null && System.nanoTime() - lastPollNanos < periodNanos;
  }

  /** A thread may poll while others of its rank do the work, and those may also send to it. */
  private boolean doesNothingElse(Transfer transfer) {
    boolean alone = Watchers.isAlone(poller);
    if (!alone && transfer.peer() == Envelope.ANY) {
      return false;
    }
    long span = lastPollNanos - startNanos;
    long cpu = ProcessTime.cpuNanos() - startCpuNanos;
    return isMost(spins, rounds)
        ? alone || ProcessTime.isIdle(cpu - span, span)
        : 2 * sleeps > samples && ProcessTime.isIdle(cpu, span);
  }

  private static boolean isMost(long some, long all) {
    return some >= all - all / 10;
  }

  private void begin(Transfer transfer) {
    first = transfer;
    poller = Thread.currentThread();
    traffic = engine.peers.traffic();
    startCpuNanos = ProcessTime.cpuNanos();
    outsideNanos = 0;
    rounds = 0;
    spins = 0;
    samples = 0;
    sleeps = 0;
    engine.reviewSoon();
    startNanos = System.nanoTime();
    lastPollNanos = startNanos;
  }
}
