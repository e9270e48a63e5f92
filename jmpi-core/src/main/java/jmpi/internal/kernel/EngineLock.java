package jmpi.internal.kernel;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Says which thread owns the engine. Uncontended it costs one compare-and-set and one plain store.
 * An owner that waits for a message keeps the lock, even asleep, until another thread asks for it.
 */
final class EngineLock {
  private static final long NOBODY = 0;
  private static final int SPINS = 100;
  private static final int YIELDS = 200;
  private static final long NAP_NANOS = 50_000;

  /** A thread's id, or 0. The engine takes and frees it itself while nobody contends. */
  final AtomicLong owner = new AtomicLong();

  /** Contenders queue here, so that only one at a time competes with the owner. */
  private final ReentrantLock turnstile = new ReentrantLock();

  volatile boolean wanted;
  private volatile @Nullable Parking ownerSleepsIn;

  void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  boolean tryLock() {
    return !wanted && owner.compareAndSet(NOBODY, Thread.currentThread().threadId());
  }

  void unlock() {
    owner.setRelease(NOBODY);
  }

  boolean isHeldByThisThread() {
    return owner.get() == Thread.currentThread().threadId();
  }

  boolean isOwnerAsleep() {
    return ownerSleepsIn != null;
  }

  /** Lets the thread that wants the lock have its turn, and takes the lock back. */
  void handOver() {
    unlock();
    contend();
  }

  /** Sleeps with the lock held, unless or until another thread wants it. */
  void sleep(Parking parking, long millis) {
    ownerSleepsIn = parking;
    try {
      if (!wanted) {
        parking.park(millis);
      }
    } finally {
      ownerSleepsIn = null;
    }
  }

  private void contend() {
    long self = Thread.currentThread().threadId();

    boolean interrupted = false;
    turnstile.lock();
    try {
      wanted = true;
      Parking parking = ownerSleepsIn;
      if (parking != null) {
        parking.wake();
      }
      for (long tries = 0; !owner.compareAndSet(NOBODY, self); tries++) {
        if (tries < SPINS) {
          Thread.onSpinWait();
        } else if (tries < SPINS + YIELDS) {
          Idler.yieldProcessor();
        } else {
          interrupted |= Thread.interrupted();
          LockSupport.parkNanos(NAP_NANOS);
        }
      }
      wanted = false;
    } finally {
      turnstile.unlock();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
