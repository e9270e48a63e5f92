package jmpi.launcher.protocol;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import jmpi.internal.control.ControlMessage;

/**
 * Sends signs of life, and notices when the other side's stop. It counts beats rather than time, so
 * that a side that was itself paused does not blame the other.
 */
public final class Heartbeat {
  private static final int BEATS_PER_LIMIT = 15;

  private final AtomicInteger silentBeats = new AtomicInteger();
  private volatile boolean listening = true;
  private final BooleanSupplier excused;

  /** No silence counts while {@code excused} holds. */
  public Heartbeat(BooleanSupplier excused) {
    this.excused = excused;
  }

  /** Starts to beat, until the returned thread is interrupted or {@code onSilence} has run. */
  public Thread start(Outbox outbox, ControlMessage beat, int limitMillis, Runnable onSilence) {
    return Daemons.start(
        "jmpi-heartbeat",
        () -> {
          // One beat is kept back, to end the job within the limit.
          while (!listening
              || excused.getAsBoolean()
              || silentBeats.getAndIncrement() < BEATS_PER_LIMIT - 1) {
            outbox.send(beat);
            Thread.sleep(Math.max(1, limitMillis / BEATS_PER_LIMIT));
          }
          onSilence.run();
        });
  }

  /** Stops counting while a message is dealt with, which a full output pipe can make slow. */
  public void pause() {
    listening = false;
  }

  /** Notes a sign of life. */
  public void heard() {
    silentBeats.set(0);
    listening = true;
  }
}
