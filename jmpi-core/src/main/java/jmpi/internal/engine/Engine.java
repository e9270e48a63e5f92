package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.matching.Envelope;
import jmpi.internal.observe.Observation;
import jmpi.internal.transport.FrameSink;
import jmpi.internal.transport.Parking;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * One rank's progress engine. A thread owns it from {@link #enter} to {@link #leave}, and only the
 * owner may start, test or await operations.
 */
public final class Engine implements FrameSink {
  private final int rank;
  private final EngineLock lock = new EngineLock();
  private final Completions completions = new Completions();
  private final Peers peers = new Peers(completions);
  private final Protocol protocol = peers.protocol;
  private final Driver driver = new Driver(this, lock, protocol, completions);
  private final Set<Operation> unattended = new HashSet<>();
  private final Standby standby;
  private @Nullable Failure failure;

  public Engine(int rank) {
    this.rank = rank;
    this.standby = new Standby(driver, rank);
  }

  /** Sets the rank's observers, before any peer is added. */
  public void observe(@Nullable Observation observers) {
    protocol.observation = observers;
  }

  public @Nullable Observation observation() {
    return protocol.observation;
  }

  /** A number for the wait in which the driver sleeps, or -1. Read without the lock, as a hint. */
  public long sleepingWait() {
    return lock.isOwnerAsleep() ? driver.waits() : -1;
  }

  /** Lets a thread that does not own the engine look at it while nothing moves. */
  public <T> T inspect(Function<EngineState, T> reader) {
    lock.lock();
    try {
      return reader.apply(protocol.state(driver));
    } finally {
      lock.unlock();
    }
  }

  /** For the engine's owner. */
  public Peers peers() {
    return peers;
  }

  /**
   * Says how to wait, before {@link #open} and again when peers or transports have changed.
   *
   * @param crowded whether the host has more ranks than cores
   */
  public void restIn(Parking parking, boolean crowded) {
    driver.restIn(parking, crowded);
  }

  public void open() {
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
    if (!operation.done) {
      driver.test(operation);
    }
    return operation.done;
  }

  /**
   * Returns when the operation is done or has failed. Other threads may own the engine meanwhile.
   */
  public void await(Operation operation) {
    if (!operation.done) {
      driver.waitFor(operation);
    }
  }

  /** Returns when one of these pending operations is done. */
  public void awaitAny(List<Operation> operations) {
    Operation any = new Compound(operations);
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
        driver.pollUntil(new Operation());
      }
      return failure != null || peers.isDrained();
    } finally {
      lock.unlock();
    }
  }

  /** Runs an action as the owner, unless the engine has failed. Any thread but the owner may. */
  public void visit(Runnable action) {
    lock.lock();
    try {
      if (failure == null) {
        action.run();
      }
    } catch (RuntimeException | Error reportedToTheNextCaller) {
      breakDownOver(reportedToTheNextCaller);
    } finally {
      leave();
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
  public boolean expects(int peer) {
    return protocol.matcher().expects(peer);
  }

  @Override
  public void lost(int peer, String cause) {
    peers.onUnreachable(peer, cause);
  }

  boolean hasFailed() {
    return failure != null;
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
  void breakDownOver(Throwable thrown) {
    breakDown(new Failure(Kind.ABORTED, "message passing broke down: " + thrown, thrown));
  }

  private void breakDown(Failure cause) {
    if (failure == null) {
      failure = cause;
      driver.wakeFollowers();
      for (Operation operation : new ArrayList<>(unattended)) {
        completions.fail(operation, cause);
      }
      completions.runListeners();
    }
  }

  void checkAlive() {
    if (failure != null) {
      throw error(failure);
    }
  }

  private MpiException error(Failure cause) {
    return new MpiException(cause.kind(), "rank " + rank + ": " + cause.detail(), cause.cause());
  }
}
