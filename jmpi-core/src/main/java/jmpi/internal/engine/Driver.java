package jmpi.internal.engine;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.locks.LockSupport;
import jmpi.internal.transport.Parking;

/**
 * Polls for an engine. Of the threads that wait, one drives the transports and the others sleep
 * until their operation is done or it is their turn to drive.
 */
final class Driver {
  /** Bounds a poll that must return, since a peer may send for ever. */
  private static final int POLLS_PER_VISIT = 256;

  /** A second thread that waits for the same operation is not woken, and looks for itself. */
  private static final long FOLLOWER_NAP_NANOS = 100_000_000;

  private final Engine engine;
  private final EngineLock lock;
  private final Protocol protocol;
  private final Completions completions;
  private final SequencedSet<Thread> followers = new LinkedHashSet<>();

  /** What each thread waits for, but for one that owns the engine. */
  final Map<Thread, Operation> waiters = new HashMap<>();

  @SuppressWarnings("NullAway.Init") // Set by restIn(): transports need the engine first.
  private Idling idling;

  private boolean driven;
  private long waits;

  Driver(Engine engine, EngineLock lock, Protocol protocol, Completions completions) {
    this.engine = engine;
    this.lock = lock;
    this.protocol = protocol;
    this.completions = completions;
  }

  /** Fits the waiting to the transports. A thread that drives is awake while another is here. */
  void restIn(Parking parking, boolean crowded) {
    idling = new Idling(protocol, lock, parking, crowded);
  }

  void wakeFollowers() {
    followers.forEach(LockSupport::unpark);
  }

  /** Makes some progress without waiting. */
  void test(Operation operation) {
    if (!pollUntil(operation)) {
      idling.pauseIfCrowded();
    }
  }

  /** A count that grows whenever a caller polls. Read without the lock, as a hint. */
  long waits() {
    return waits;
  }

  /** The standby thread's visit. Returns whether it found work. */
  boolean driveIfUnattended() {
    if (!lock.tryLock()) {
      return false;
    }
    boolean worked = false;
    try {
      while (!engine.hasFailed() && !lock.isWanted() && progress()) {
        worked = true;
      }
    } catch (RuntimeException | Error reportedToTheNextCaller) {
      worked = false;
    } finally {
      lock.unlock();
    }
    return worked;
  }

  boolean pollUntil(Operation operation) {
    waits++;
    int polls = 0;
    while (polls < POLLS_PER_VISIT && !operation.done && progress()) {
      polls++;
    }
    return polls > 0;
  }

  void waitFor(Operation operation) {
    waits++;
    try {
      while (driven && !operation.done) {
        follow(operation);
      }
      if (!operation.done) {
        drive(operation);
      }
    } finally {
      if (!driven && !followers.isEmpty()) {
        LockSupport.unpark(followers.getFirst());
      }
    }
  }

  private void drive(Operation operation) {
    driven = true;
    try {
      while (true) {
        engine.checkAlive();
        if (progress()) {
          idling.reset();
        } else if (!operation.done) {
          idle();
        }
        if (operation.done) {
          return;
        }
        if (lock.isWanted()) {
          handOver(operation);
        }
      }
    } finally {
      driven = false;
      idling.reset();
    }
  }

  /** Only another owner can ask who waits, so a driver need not say before it makes way for one. */
  private void handOver(Operation awaited) {
    idling.reset();
    waiters.put(Thread.currentThread(), awaited);
    lock.handOver();
    waiters.remove(Thread.currentThread());
  }

  private void follow(Operation operation) {
    engine.checkAlive();
    Thread self = Thread.currentThread();
    boolean first = operation.sleeper == null;
    if (first) {
      operation.sleeper = self;
    }
    followers.add(self);
    waiters.put(self, operation);
    boolean interrupted = Thread.interrupted();
    lock.unlock();
    LockSupport.parkNanos(this, first ? Long.MAX_VALUE : FOLLOWER_NAP_NANOS);
    lock.lock();
    followers.remove(self);
    waiters.remove(self);
    if (first) {
      operation.sleeper = null;
    }
    if (interrupted) {
      self.interrupt();
    }
  }

  private boolean progress() {
    try {
      boolean moved = protocol.poll();
      if (completions.hasListenersToRun()) {
        completions.runListeners();
        return true;
      }
      return moved;
    } catch (RuntimeException | Error e) {
      engine.breakDownOver(e);
      throw e;
    }
  }

  /** A transport may deliver frames while the rank is parked. */
  private void idle() {
    try {
      idling.idle();
    } catch (RuntimeException | Error e) {
      engine.breakDownOver(e);
      throw e;
    }
  }
}
