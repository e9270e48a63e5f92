package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.matching.Envelope;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One rank's progress engine. A thread owns it from {@link #enter} to {@link #leave}, and only the
 * owner may start, test or await operations. Of the threads that wait, one drives the transports
 * and the others sleep until their operation is done or it is their turn to drive.
 */
public final class Engine implements FrameSink {
  /** Bounds a poll that must return, since a peer may send for ever. */
  private static final int POLLS_PER_VISIT = 256;

  /** A second thread that waits for the same operation is not woken, and looks for itself. */
  private static final long FOLLOWER_NAP_NANOS = 100_000_000;

  /** Lets the launcher report a dead rank before its peers report having lost it. */
  private static final long LOSS_GRACE_NANOS = 1_500_000_000;

  private final int rank;
  private final EngineLock lock = new EngineLock();
  private final Completions completions = new Completions();
  private final Protocol protocol = new Protocol(completions);
  private final SequencedSet<Thread> followers = new LinkedHashSet<>();
  private final Set<Operation> unattended = new HashSet<>();
  private final Standby standby;

  @SuppressWarnings("NullAway.Init") // Set by open(): transports need the engine first.
  private Idling idling;

  @SuppressWarnings("NullAway.Init")
  private Parking parking;

  private boolean driven;
  private long waits;
  private @Nullable Failure failure;

  public Engine(int rank) {
    this.rank = rank;
    this.standby = new Standby(this, rank);
  }

  public void add(Transport transport) {
    protocol.add(transport);
  }

  /**
   * Adds the peer with the next id.
   *
   * @param sendAllowance the bytes of eager messages that the peer will hold for this rank
   * @param receiveAllowance the same the other way
   */
  public void addPeer(Link link, long sendAllowance, long receiveAllowance) {
    protocol.addPeer(link, sendAllowance, receiveAllowance);
  }

  /** Starts the engine; {@code crowded} says that the host has more ranks than cores. */
  public void open(Parking newParking, boolean crowded) {
    parking = newParking;
    idling = new Idling(protocol, lock, parking, crowded);
    standby.start();
  }

  public void enter() {
    lock.lock();
    if (failure != null) {
      MpiException error = error(failure);
      lock.unlock();
      throw error;
    }
  }

  public void leave() {
    try {
      if (completions.hasListenersToRun()) {
        completions.runListeners();
      }
    } finally {
      lock.unlock();
    }
  }

  /** Does a standard send at once and with no {@link Send}, if it is short and nothing is ahead. */
  public boolean trySend(int peer, long context, int source, int tag, View data) {
    return protocol.trySend(peer, context, Envelope.of(source, tag), data, 0, data.byteSize());
  }

  public void start(Send send) {
    if (!send.synchronous
        && protocol.trySend(
            send.peer, send.context, send.envelope, send.data, send.at, send.bytes)) {
      send.reset();
      send.data = View.EMPTY;
      completions.complete(send);
    } else {
      startSlowly(send, false);
    }
  }

  /** Starts a send that may be held back for a moment, in case more follow it. */
  public void startLazily(Send send) {
    startSlowly(send, true);
  }

  public void start(Receive receive) {
    protocol.start(receive);
  }

  /** Starts to receive the message that a probe has claimed. */
  public void start(Receive receive, Probe claim) {
    protocol.start(receive, claim);
  }

  public void start(Probe probe) {
    protocol.start(probe);
  }

  /** Completes the probe if its message is here, and otherwise forgets it. */
  public boolean tryProbe(Probe probe) {
    return protocol.tryProbe(probe) || test(probe) || protocol.tryProbe(probe);
  }

  public void cancel(Operation operation) {
    protocol.cancel(operation);
  }

  /** Completes an operation that is made of others. */
  public void complete(Operation operation) {
    completions.complete(operation);
  }

  public void fail(Operation operation, Failure cause) {
    completions.fail(operation, cause);
  }

  /** Makes some progress without waiting, and returns whether the operation is done. */
  public boolean test(Operation operation) {
    if (!operation.done && !pollUntil(operation)) {
      idling.pauseIfCrowded();
    }
    return operation.done;
  }

  /**
   * Returns when the operation is done or has failed. Other threads may own the engine meanwhile.
   */
  public void await(Operation operation) {
    if (!operation.done) {
      waitFor(operation);
    }
  }

  /** Returns when one of these pending operations is done. */
  public void awaitAny(List<Operation> operations) {
    Operation any = new Operation();
    for (Operation operation : operations) {
      operation.anyOf = any;
    }
    await(any);
    for (Operation operation : operations) {
      operation.anyOf = null;
    }
  }

  /** Runs an action as a listener, though no caller comes, and also if the whole engine fails. */
  public void whenDone(Operation operation, Runnable action) {
    if (operation.done) {
      action.run();
      return;
    }
    Operation.Listener earlier = operation.listener;
    unattended.add(operation);
    operation.listen(
        done -> {
          unattended.remove(operation);
          operation.listen(earlier);
          if (earlier != null) {
            earlier.completed(operation);
          }
          action.run();
        });
    standby.hurry();
  }

  /** Tells the standby thread of work that no caller will wait for. Any thread may call it. */
  public void hurry() {
    standby.hurry();
  }

  /** Whether every send has left, and would arrive if the process ended. Any thread may call it. */
  public boolean isDrained() {
    lock.lock();
    try {
      if (failure == null) {
        pollUntil(new Operation());
      }
      return failure != null || protocol.isDrained();
    } finally {
      lock.unlock();
    }
  }

  /** Makes every pending and later call fail. Any thread but the owner may call it. */
  public void failAll(Failure cause) {
    lock.lock();
    try {
      breakDown(cause);
    } finally {
      leave();
    }
  }

  /** Stops for good. Any thread but the owner may call it. */
  public void close() {
    standby.stop();
    failAll(new Failure(Kind.CLOSED, "the library has been closed"));
    for (Transport transport : protocol.transports()) {
      transport.close();
    }
    parking.close();
  }

  @Override
  public void frame(
      int peer,
      int kind,
      long context,
      long first,
      long second,
      MemorySegment payload,
      long at,
      int bytes) {
    protocol.onFrame(peer, kind, context, first, second, payload, at, bytes);
  }

  @Override
  public void lost(int peer, String cause) {
    Failure loss = new Failure(Kind.PEER_LOST, "lost world rank " + peer + ": " + cause);
    Thread.startVirtualThread(
        () -> {
          LockSupport.parkNanos(LOSS_GRACE_NANOS);
          lock.lock();
          try {
            protocol.lose(peer, loss);
          } finally {
            leave();
          }
        });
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
      while (failure == null && !lock.isWanted() && progress()) {
        worked = true;
      }
    } catch (RuntimeException | Error reportedToTheNextCaller) {
      worked = false;
    } finally {
      lock.unlock();
    }
    return worked;
  }

  private boolean pollUntil(Operation operation) {
    waits++;
    int polls = 0;
    while (polls < POLLS_PER_VISIT && !operation.done && progress()) {
      polls++;
    }
    return polls > 0;
  }

  private void waitFor(Operation operation) {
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
        checkAlive();
        if (progress()) {
          idling.reset();
        } else if (!operation.done) {
          idle();
        }
        if (operation.done) {
          return;
        }
        if (lock.isWanted()) {
          idling.reset();
          lock.handOver();
        }
      }
    } finally {
      driven = false;
      idling.reset();
    }
  }

  private void follow(Operation operation) {
    checkAlive();
    Thread self = Thread.currentThread();
    boolean first = operation.sleeper == null;
    if (first) {
      operation.sleeper = self;
    }
    followers.add(self);
    boolean interrupted = Thread.interrupted();
    lock.unlock();
    LockSupport.parkNanos(this, first ? Long.MAX_VALUE : FOLLOWER_NAP_NANOS);
    lock.lock();
    followers.remove(self);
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
      breakDownOver(e);
      throw e;
    }
  }

  /** A transport may deliver frames while the rank is parked. */
  private void idle() {
    try {
      idling.idle();
    } catch (RuntimeException | Error e) {
      breakDownOver(e);
      throw e;
    }
  }

  private void startSlowly(Send send, boolean mayBatch) {
    try {
      protocol.start(send, mayBatch);
    } catch (RuntimeException | Error e) {
      breakDownOver(e);
      throw e;
    }
  }

  /** A frame may be half written or delivered, so no later message could be trusted. */
  private void breakDownOver(Throwable thrown) {
    breakDown(new Failure(Kind.ABORTED, "message passing broke down: " + thrown, thrown));
  }

  private void breakDown(Failure cause) {
    if (failure == null) {
      failure = cause;
      followers.forEach(LockSupport::unpark);
      for (Operation operation : new ArrayList<>(unattended)) {
        completions.fail(operation, cause);
      }
      completions.runListeners();
    }
  }

  private void checkAlive() {
    if (failure != null) {
      throw error(failure);
    }
  }

  private MpiException error(Failure cause) {
    return new MpiException(cause.kind(), "rank " + rank + ": " + cause.detail(), cause.cause());
  }
}
