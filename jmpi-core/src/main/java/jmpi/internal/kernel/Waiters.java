package jmpi.internal.kernel;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;

/**
 * The threads that wait in one engine. One of them drives it, and the others follow: they sleep
 * until their operation is done or it is their turn to drive.
 */
final class Waiters {
  /** A second thread that waits for the same operation is not woken, and looks for itself. */
  private static final long FOLLOWER_NAP_NANOS = 100_000_000;

  private final Engine engine;
  private final SequencedSet<Thread> followers = new LinkedHashSet<>();

  /** What each thread waits for, but for one that owns the engine. */
  final Map<Thread, Operation> awaited = new HashMap<>();

  boolean driven;
  boolean hasFollowers;

  Waiters(Engine engine) {
    this.engine = engine;
  }

  /** Returns true when it is this thread's turn to drive, or false when its operation is done. */
  boolean awaitTurn(Operation operation) {
    engine.waits++;
    engine.checkRunning();
    while (driven && !operation.done) {
      follow(operation);
      // Even if it is done: its call may have further steps, and the transports may be closed.
      engine.checkRunning();
    }
    if (operation.done && !driven && hasFollowers) {
      wakeNextDriver();
    }
    return !operation.done;
  }

  /** Lets the thread that wants the engine have it, and takes it back. */
  void makeWay(Operation operation) {
    engine.idler.reset();
    engine.reviews.shared = true;
    // Only another owner can ask who waits, so a driver need not say before now.
    awaited.put(Thread.currentThread(), operation);
    engine.lock.handOver();
    awaited.remove(Thread.currentThread());
    engine.checkRunning();
  }

  void wakeNextDriver() {
    LockSupport.unpark(followers.getFirst());
  }

  void wakeAll() {
    followers.forEach(LockSupport::unpark);
  }

  private void follow(Operation operation) {
    Thread self = Thread.currentThread();
    boolean first = operation.sleeper == null;
    if (first) {
      operation.sleeper = self;
      operation.watched = true;
    }
    followers.add(self);
    hasFollowers = true;
    engine.reviews.shared = true;
    awaited.put(self, operation);
    boolean interrupted = Thread.interrupted();
    engine.lock.unlock();
    LockSupport.parkNanos(this, first ? Long.MAX_VALUE : FOLLOWER_NAP_NANOS);
    engine.lock.lock();
    followers.remove(self);
    hasFollowers = !followers.isEmpty();
    awaited.remove(self);
    if (first) {
      operation.sleeper = null;
    }
    if (interrupted) {
      self.interrupt();
    }
  }
}
