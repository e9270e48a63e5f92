package jmpi.internal.kernel;

import java.util.concurrent.locks.LockSupport;

/**
 * Drives the engine while no caller does, so that messages move while the program computes. It
 * looks in often after it has found work, and ever more rarely when there is none.
 */
final class ProgressThread implements Runnable {
  private static final long SHORTEST_NAP_NANOS = 50_000;
  private static final long LONGEST_NAP_NANOS = 10_000_000;

  private final Engine engine;
  private final Thread thread;
  private volatile boolean hurried;
  private volatile boolean stopped;

  ProgressThread(Engine engine, int rank) {
    this.engine = engine;
    this.thread = new Thread(this, "jmpi-progress-" + rank);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Says that there is work which no caller will wait for. */
  void hurry() {
    hurried = true;
    LockSupport.unpark(thread);
  }

  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  @Override
  public void run() {
    long napNanos = LONGEST_NAP_NANOS;
    long waitsSeen = engine.waits;
    HeapReserve heap = new HeapReserve();
    while (!stopped) {
      LockSupport.parkNanos(napNanos);
      // An interrupt from code that walks all threads would turn the naps into a spin.
      Thread.interrupted();
      if (heap.isExhausted()) {
        napNanos = LONGEST_NAP_NANOS;
        continue;
      }
      boolean busy = hurried;
      if (busy) {
        hurried = false;
      }
      long waits = engine.waits;
      if (waits == waitsSeen) {
        busy |= engine.pollIfUnattended();
      }
      waitsSeen = waits;
      busy |= !stopped && engine.reviews.look();
      napNanos = busy ? SHORTEST_NAP_NANOS : Math.min(napNanos + napNanos / 2, LONGEST_NAP_NANOS);
    }
  }
}
