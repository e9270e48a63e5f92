package jmpi.internal.kernel;

import jmpi.internal.kernel.Reviewer.Next;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the progress thread calls the {@link Reviewer}. That takes the engine from its owner
 * and wakes it, so it is done once for a long wait, and never to a thread that keeps passing
 * messages alone. The engine's fields are read without its lock, as hints.
 */
final class Reviews implements Runnable {
  private static final long LOOK_NANOS = 100_000_000;

  /** A caller that has crashed the engine gets this long to end the job with its own trace. */
  private static final int LOOKS_AT_CRASH = 5;

  private final Engine engine;
  @Nullable Reviewer reviewer;

  /** Set by the owner when what is awaited may have changed, though no wait has begun. */
  boolean changed;

  /** Set when threads overlap in the engine, since one may then wait while its count moves. */
  boolean shared;

  volatile boolean wanted;

  private Next next = Next.NO_SOONER;
  private long lastLook = System.nanoTime();
  private long lastReview;
  private long stampAtLook;
  private long stampAtReview;
  private int looksAtCrash;

  Reviews(Engine engine) {
    this.engine = engine;
  }

  /** Returns whether the progress thread should soon come again. */
  boolean look() {
    long now = System.nanoTime();
    boolean eager = next == Next.AT_NEXT_WAIT && now - lastReview < LOOK_NANOS;
    if (!wanted && !eager && now - lastLook < LOOK_NANOS) {
      return false;
    }
    lastLook = now;
    if (engine.hasCrashed()) {
      if (++looksAtCrash == LOOKS_AT_CRASH) {
        engine.reportCrash();
      }
      wanted = false;
      next = Next.NO_SOONER;
      return false;
    }
    engine.reportsPolls = true;
    long stamp = stamp();
    boolean stalled = engine.waiters.driven && stamp == stampAtLook;
    stampAtLook = stamp;
    boolean due =
        (changed || stamp != stampAtReview)
            && (stalled || shared || next == Next.ON_CHANGE || engine.hasUnattended());
    if (!due && !wanted && next != Next.SOON) {
      return false;
    }
    wanted = false;
    next = Next.NO_SOONER;
    lastReview = now;
    engine.visit(this);
    return next == Next.AT_NEXT_WAIT;
  }

  @Override
  public void run() {
    changed = false;
    shared = false;
    stampAtReview = stamp();
    if (reviewer != null) {
      next = reviewer.review(engine.state());
    }
  }

  private long stamp() {
    return 2 * engine.waits + (engine.waiters.driven ? 1 : 0);
  }
}
