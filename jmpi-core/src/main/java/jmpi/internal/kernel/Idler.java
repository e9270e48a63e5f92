package jmpi.internal.kernel;

import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** What the waiting owner of an engine does when a poll finds nothing: spin, yield, then sleep. */
final class Idler {
  /** A pause takes as long as several polls, which a quick answer should not wait for. */
  private static final int QUICK_POLLS = 48;

  private static final int SPINS_PER_LOOK_AT_CLOCK = 16;
  private static final long SPIN_NANOS = 15_000;
  private static final long YIELD_NANOS = 10_000_000;
  private static final long LONE_YIELD_NANOS = 2_000;
  private static final long TIME_SLICE_NANOS = 300_000;
  private static final long NAP_EVERY_NANOS = 5_000_000;
  private static final int OVERSUBSCRIBED_YIELDS = 200;
  private static final long LONGEST_SLEEP_MILLIS = 128;

  private final Engine engine;
  private @Nullable Parking parking;

  /** With more ranks than cores, spinning only keeps the awaited rank from running. */
  private boolean oversubscribed;

  private boolean pollsAreCheap;

  /**
   * Whether the last yield ran a thread that soon gave the core back. That is a peer which the
   * system has put on our core, as it does while the compilers are busy, so spinning is no use.
   */
  private boolean besidePeer;

  /** How many polls may find nothing before the first {@link #idle}. */
  int quickPolls;

  /** The calls of {@link #idle} since the last {@link #reset}. */
  int rounds;

  private long lastNap = System.nanoTime();
  private long since;
  private boolean spinning;

  /** The next sleep's length, or 0 while peers have not been asked to wake us. */
  private long sleepMillis;

  private boolean bellArmed;
  private boolean interrupted;

  Idler(Engine engine) {
    this.engine = engine;
  }

  void configure(Parking newParking, boolean isOversubscribed) {
    parking = newParking;
    oversubscribed = isOversubscribed;
    pollsAreCheap = true;
    for (Transport transport : engine.transports) {
      pollsAreCheap &= !transport.pollsBySystemCall();
    }
    quickPolls = pollsAreCheap && !oversubscribed ? QUICK_POLLS : 0;
  }

  @SuppressWarnings("ThreadPriorityCheck")
  static void yieldProcessor() {
    Thread.yield();
  }

  /** For a caller that polls in a loop of its own. */
  void yieldIfOversubscribed() {
    if (oversubscribed) {
      yieldProcessor();
    }
  }

  /** Starts over, because something happened. Returns {@link #quickPolls}. */
  int reset() {
    rounds = 0;
    if (sleepMillis != 0) {
      wakeUp();
    }
    return quickPolls;
  }

  void idle() {
    if (rounds++ == 0) {
      spinning = !oversubscribed && !besidePeer;
      since = 0;
      if (spinning) {
        for (Transport transport : engine.transports) {
          transport.beforeSpin();
        }
      }
    }
    if (spinning) {
      Thread.onSpinWait();
      spinning =
          (pollsAreCheap && rounds % SPINS_PER_LOOK_AT_CLOCK != 0) || elapsedNanos() < SPIN_NANOS;
    } else if (oversubscribed && rounds <= OVERSUBSCRIBED_YIELDS) {
      yieldProcessor();
    } else if (!oversubscribed && elapsedNanos() < YIELD_NANOS) {
      yieldAndLook();
    } else {
      sleep();
    }
  }

  private void yieldAndLook() {
    long before = System.nanoTime();
    yieldProcessor();
    long away = System.nanoTime() - before;
    besidePeer = away > LONE_YIELD_NANOS && away < TIME_SLICE_NANOS;
    quickPolls = pollsAreCheap && !besidePeer ? QUICK_POLLS : 0;
    if (besidePeer && before - lastNap > NAP_EVERY_NANOS) {
      // Ranks that only yield to each other stay on one core. A waking thread gets an idle one.
      LockSupport.parkNanos(1);
      lastNap = System.nanoTime();
    }
  }

  private void sleep() {
    if (bellArmed) {
      // An interrupt never abandons a transfer; its flag comes back when the sleeping is over.
      interrupted |= Thread.interrupted();
      engine.lock.sleep(Objects.requireNonNull(parking), sleepMillis);
      sleepMillis = Math.min(2 * sleepMillis, LONGEST_SLEEP_MILLIS);
      bellArmed = false;
    } else {
      // One more poll follows, for a frame written just before its sender could see the request.
      // Senders use no fence, so they may still miss it: that is why the first sleep is short.
      for (Transport transport : engine.transports) {
        transport.beforePark();
      }
      sleepMillis = Math.max(sleepMillis, 1);
      bellArmed = true;
    }
  }

  private void wakeUp() {
    sleepMillis = 0;
    bellArmed = false;
    for (Transport transport : engine.transports) {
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
