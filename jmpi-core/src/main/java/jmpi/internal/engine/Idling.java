package jmpi.internal.engine;

import java.util.concurrent.locks.LockSupport;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;

/** What the waiting owner of an engine does when a poll finds nothing: spin, yield, then sleep. */
final class Idling {
  private static final int QUICK_SPINS = 64;
  private static final long SPIN_NANOS = 15_000;
  private static final long YIELD_NANOS = 10_000_000;
  private static final long LONE_YIELD_NANOS = 2_000;
  private static final long TIME_SLICE_NANOS = 300_000;
  private static final long NAP_EVERY_NANOS = 5_000_000;
  private static final int CROWDED_YIELDS = 200;
  private static final long LONGEST_SLEEP_MILLIS = 128;

  private final Protocol protocol;
  private final EngineLock lock;
  private final Parking parking;

  /** With more ranks than cores, spinning only keeps the awaited rank from running. */
  private final boolean crowded;

  /** Picks the spins that read the clock: all, if a poll enters the kernel and so costs more. */
  private final int clockMask;

  /**
   * Whether the last yield ran a thread that soon gave the core back. That is a peer which the
   * system has put on our core, as it does while the compilers are busy, so spinning is no use.
   */
  private boolean besidePeer;

  private long lastNap = System.nanoTime();
  private int rounds;
  private long since;
  private boolean spinning;

  /** The next sleep's length, or 0 while peers have not been asked to wake us. */
  private long sleepMillis;

  private boolean bellArmed;
  private boolean interrupted;

  Idling(Protocol protocol, EngineLock lock, Parking parking, boolean crowded) {
    this.protocol = protocol;
    this.lock = lock;
    this.parking = parking;
    this.crowded = crowded;
    boolean cheapPolls = true;
    for (Transport transport : protocol.transports()) {
      cheapPolls &= !transport.pollsBySystemCall();
    }
    this.clockMask = cheapPolls ? QUICK_SPINS - 1 : 0;
  }

  @SuppressWarnings("ThreadPriorityCheck")
  static void yieldProcessor() {
    Thread.yield();
  }

  /** For a caller that polls in a loop of its own. */
  void pauseIfCrowded() {
    if (crowded) {
      yieldProcessor();
    }
  }

  /** Starts over, because something happened. */
  void reset() {
    rounds = 0;
    if (sleepMillis != 0) {
      wakeUp();
    }
  }

  void idle() {
    if (rounds++ == 0) {
      spinning = !crowded;
      since = 0;
      if (spinning) {
        getReady();
      }
    }
    if (spinning) {
      // The hint takes as long as a poll or two, which a quick answer should not wait for.
      if (rounds >= QUICK_SPINS) {
        Thread.onSpinWait();
      }
      spinning = (rounds & clockMask) != 0 || (!besidePeer && elapsedNanos() < SPIN_NANOS);
    } else {
      rest();
    }
  }

  private void getReady() {
    for (Transport transport : protocol.transports()) {
      transport.beforeSpin();
    }
  }

  private void rest() {
    if (sleepMillis == 0 && crowded && rounds <= CROWDED_YIELDS) {
      yieldProcessor();
    } else if (sleepMillis == 0 && !crowded && elapsedNanos() < YIELD_NANOS) {
      long before = System.nanoTime();
      yieldProcessor();
      long away = System.nanoTime() - before;
      besidePeer = away > LONE_YIELD_NANOS && away < TIME_SLICE_NANOS;
      if (besidePeer && before - lastNap > NAP_EVERY_NANOS) {
        // Ranks that only yield to each other stay on one core. A waking thread gets an idle one.
        LockSupport.parkNanos(1);
        lastNap = System.nanoTime();
      }
    } else if (bellArmed) {
      // An interrupt never abandons a transfer; its flag comes back when the sleeping is over.
      interrupted |= Thread.interrupted();
      lock.sleep(parking, sleepMillis);
      sleepMillis = Math.min(2 * sleepMillis, LONGEST_SLEEP_MILLIS);
      bellArmed = false;
    } else {
      // One more poll follows, for a frame written just before its sender could see the request.
      // Senders use no fence, so they may still miss it: that is why the first sleep is short.
      for (Transport transport : protocol.transports()) {
        transport.beforePark();
      }
      sleepMillis = Math.max(sleepMillis, 1);
      bellArmed = true;
    }
  }

  private void wakeUp() {
    sleepMillis = 0;
    bellArmed = false;
    for (Transport transport : protocol.transports()) {
      transport.afterPark();
    }
    if (interrupted) {
      interrupted = false;
      Thread.currentThread().interrupt();
    }
  }

  private long elapsedNanos() {
    long now = System.nanoTime();
    if (since == 0) {
      since = now;
    }
    return now - since;
  }
}
