package jmpi.internal.kernel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One rank's progress engine. A thread owns it from {@link #enter} to {@link #leave}, and only the
 * owner may start, test or await operations. A caller that waits polls the transports itself.
 */
public final class Engine {
  /** Bounds a poll that must return, since a peer may send for ever. */
  private static final int POLLS_PER_VISIT = 256;

  public final Matcher matcher = new Matcher(this);
  public final Peers peers = new Peers(this);

  /**
   * What was thrown while a frame may have been half written or delivered, after which no message
   * could be trusted. The owner sets the field itself, since a full stack allows no call.
   */
  public @Nullable Throwable crash;

  /** Set by the owner while it runs a program's code, which must not call the library. */
  public boolean inCallback;

  /** Whether the {@link Reviewer} is to be told of the next test, which must name all its parts. */
  public boolean reportsPolls;

  final EngineLock lock = new EngineLock();
  final Waiters waiters = new Waiters(this);
  final Idler idler = new Idler(this);
  final Reviews reviews = new Reviews(this);
  Transport[] transports = {};

  /** Grows whenever a caller waits or polls. Read without the lock, as a hint. */
  long waits;

  private final Errors errors;
  private final ProgressThread progressThread;
  private @Nullable Failure failure;
  private boolean stoppedByCrash;

  // The chores, which a poll does after it has read, so that delivering a frame stays short.
  private final List<Outbox> backlog = new ArrayList<>();
  private final ArrayDeque<Inbox> debtors = new ArrayDeque<>();
  private final ArrayDeque<Operation> unheard = new ArrayDeque<>();
  private boolean hasChores;
  private boolean hasUnheard;

  /** The operations that must fail with the engine, since no thread waits for them. */
  private final Set<Operation> unattended = new HashSet<>();

  public Engine(int self, Errors errors) {
    this.errors = errors;
    this.progressThread = new ProgressThread(this, self);
  }

  /**
   * Says how to wait, before {@link #open} and again when peers or transports have changed.
   *
   * @param oversubscribed whether the host has more ranks than cores
   */
  public void waitIn(Parking parking, boolean oversubscribed) {
    idler.configure(parking, oversubscribed);
  }

  /** Sets the reviewer, before {@link #open}. */
  public void reviewWith(Reviewer reviewer) {
    reviews.reviewer = reviewer;
  }

  public void open() {
    progressThread.start();
  }

  public void enter() {
    if (lock.wanted || !lock.owner.compareAndSet(0, Thread.currentThread().threadId())) {
      contend();
    }
    if (crash != null || failure != null) {
      refuse();
    }
  }

  public void leave() {
    try {
      if (hasUnheard) {
        runListeners();
      }
    } finally {
      lock.owner.setRelease(0);
    }
  }

  /** Returns when the operation is done. Other threads may own the engine meanwhile. */
  public void await(Operation operation) {
    if (operation.done || (waiters.driven && !waiters.awaitTurn(operation))) {
      return;
    }
    waits++;
    waiters.driven = true;
    try {
      int quickPolls = idler.quickPolls;
      while (true) {
        boolean moved = poll();
        if (operation.done) {
          return;
        }
        if (moved) {
          quickPolls = idler.reset();
        } else if (--quickPolls < 0) {
          idler.idle();
        }
        if (lock.wanted) {
          waiters.makeWay(operation);
        }
      }
    } catch (RuntimeException | Error e) {
      crash = e;
      throw e;
    } finally {
      waiters.driven = false;
      if (idler.rounds != 0) {
        idler.reset();
      }
      if (waiters.hasFollowers) {
        waiters.wakeNextDriver();
      }
    }
  }

  /** Returns when one of these pending operations is done. */
  public void awaitAny(List<Operation> operations) {
    Operation any = new Compound(operations);
    for (Operation operation : operations) {
      operation.anyOf = any;
      operation.watched = true;
    }
    await(any);
    for (Operation operation : operations) {
      operation.anyOf = null;
    }
  }

  /** Makes some progress without waiting, and returns whether the operation is done. */
  public boolean test(Operation operation) {
    if (!operation.done) {
      waits++;
      boolean reported = reportsPolls;
      long startNanos = reported ? System.nanoTime() : 0;
      if (!pollUntil(operation)) {
        idler.yieldIfOversubscribed();
      }
      if (reported && !operation.done && reviews.reviewer != null) {
        reportsPolls = reviews.reviewer.polled(operation, startNanos);
      }
    }
    return operation.done;
  }

  /** Whether a receive or a probe waits for a message, or a send for its receive to start. */
  public boolean isUnmatched(Operation operation) {
    return !operation.done
        && switch (operation) {
          case Receive receive -> matcher.isPosted(receive);
          case Send send -> send.frame == Frames.REQUEST_TO_SEND && send.ifWithdrawn == null;
          default -> operation instanceof Probe;
        };
  }

  /** Fails one that {@link #isUnmatched}. A send still succeeds if its receive has just started. */
  public void abandon(Operation operation, Failure cause) {
    if (operation instanceof Send send) {
      send.ifWithdrawn = cause;
      cancel(send);
    } else {
      matcher.withdraw(operation);
      fail(operation, cause);
    }
  }

  /** Also for an operation that is made of others. */
  public void complete(Operation operation) {
    operation.done = true;
    if (operation.watched) {
      tell(operation);
    }
  }

  public void fail(Operation operation, Failure cause) {
    operation.failure = cause;
    complete(operation);
  }

  /** Withdraws a send or a receive that has not been matched, which may take the peer's answer. */
  public void cancel(Operation operation) {
    if (operation instanceof Receive receive) {
      matcher.cancel(receive);
    } else if (operation instanceof Send send && !send.done && send.outbox != null) {
      send.outbox.cancel(send);
    }
  }

  /** Runs a listener once an operation is done, and never within this call, so that none nest. */
  public void listen(Operation operation, Operation.Listener listener) {
    operation.listen(listener);
    if (operation.done) {
      tell(operation);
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
    reviewWhenStalled();
    operation.listen(
        done -> {
          unattended.remove(operation);
          operation.listen(earlier);
          if (earlier != null) {
            earlier.completed(operation);
          }
          action.run();
        });
    hurry();
  }

  /** Tells the progress thread of work that no caller will wait for. Any thread may call it. */
  public void hurry() {
    progressThread.hurry();
  }

  /** Has the {@link Reviewer} called. Any thread may call it. */
  public void reviewSoon() {
    reviews.wanted = true;
    hurry();
  }

  /** Has the {@link Reviewer} called for a long wait, even one that it has seen. */
  public void reviewWhenStalled() {
    reviews.changed = true;
  }

  /** Grows whenever a caller waits or polls. Any thread may call it, for a hint. */
  public long waits() {
    return waits;
  }

  /** Whether a caller sleeps in a wait. Any thread may call it, for a hint. */
  public boolean isOwnerAsleep() {
    return lock.isOwnerAsleep();
  }

  /** Whether a future waits. Any thread may call it, for a hint. */
  public boolean hasUnattended() {
    return !unattended.isEmpty();
  }

  /** Throws if the engine has crashed. Not for the owner. */
  public void checkNotCrashed() {
    if (hasCrashed()) {
      contend();
      refuse();
    }
  }

  /** Lets a thread that does not own the engine look at it while nothing moves. */
  public <T> T inspect(Function<EngineState, T> reader) {
    contend();
    try {
      return reader.apply(state());
    } finally {
      leave();
    }
  }

  /** Whether every send has left, and would arrive if the process ended. Not for the owner. */
  public boolean isDrained() {
    contend();
    try {
      if (!hasStopped()) {
        pollUntil(new Operation());
      }
      return hasStopped() || peers.isDrained();
    } finally {
      leave();
    }
  }

  /** Whether frames are left to write, as while a connection is being made. Not for the owner. */
  public boolean isWriting() {
    contend();
    try {
      return !hasStopped() && !backlog.isEmpty();
    } finally {
      leave();
    }
  }

  /** Runs an action as the owner, unless the engine has stopped. Any thread but the owner may. */
  public void visit(Runnable action) {
    contend();
    try {
      if (!hasStopped()) {
        action.run();
      }
    } catch (RuntimeException | Error reportedToTheNextCaller) {
      crash = reportedToTheNextCaller;
    } finally {
      leave();
    }
  }

  /** Makes every pending and later call fail. Any thread but the owner may call it. */
  public void failAll(Failure cause) {
    contend();
    try {
      if (!hasStopped()) {
        stop(cause);
      }
    } finally {
      leave();
    }
  }

  /** Stops for good. Any thread but the owner may call it. */
  public void close(Failure cause) {
    progressThread.stop();
    failAll(cause);
    for (Transport transport : transports) {
      transport.close();
    }
  }

  /** The progress thread's visit. Returns whether it found work. */
  boolean pollIfUnattended() {
    if (!lock.tryLock()) {
      return false;
    }
    boolean worked = false;
    Failure ofCrash = null;
    try {
      while (!hasStopped() && !lock.wanted && poll()) {
        worked = true;
      }
    } catch (RuntimeException | Error e) {
      crash = e;
      ofCrash = hasStopped() ? failure : null;
    } finally {
      leave();
    }
    if (ofCrash != null) {
      errors.crashedUnattended(ofCrash);
    }
    return worked;
  }

  EngineState state() {
    return new EngineState(this, !backlog.isEmpty(), unattended);
  }

  /** Any thread may call it, since a thread whose stack has overflowed may have kept the lock. */
  boolean hasCrashed() {
    return stoppedByCrash || (crash != null && failure == null);
  }

  /** For a crash that the program has caught: its peers would wait for it in vain. */
  void reportCrash() {
    if (peers.hasOthers()) {
      errors.crashedUnattended(
          failure != null ? failure : errors.ofCrash(Objects.requireNonNull(crash)));
    }
  }

  /** Delivers some frames, and runs no listener. */
  void read() {
    for (Transport transport : transports) {
      transport.poll();
    }
  }

  void pumpUntilCaughtUp(Outbox outbox) {
    backlog.add(outbox);
    hasChores = true;
  }

  void repaySoon(Inbox inbox) {
    debtors.add(inbox);
    hasChores = true;
  }

  /** Throws if the engine has stopped, as it may have while another thread owned it. */
  void checkRunning() {
    if (hasStopped()) {
      throw errors.stopped(Objects.requireNonNull(failure));
    }
  }

  private boolean poll() {
    boolean moved = false;
    for (Transport transport : transports) {
      moved |= transport.poll();
    }
    return hasChores ? doChores() || moved : moved;
  }

  private boolean pollUntil(Operation operation) {
    int polls = 0;
    try {
      while (polls < POLLS_PER_VISIT && !operation.done && poll()) {
        polls++;
      }
    } catch (RuntimeException | Error e) {
      crash = e;
      throw e;
    }
    return polls > 0;
  }

  private boolean doChores() {
    for (Inbox inbox; (inbox = debtors.poll()) != null; ) {
      inbox.repay();
    }
    boolean moved = false;
    for (int i = backlog.size() - 1; i >= 0; i--) {
      Outbox outbox = backlog.get(i);
      moved |= outbox.pump(false);
      if (outbox.hasCaughtUp()) {
        backlog.set(i, backlog.getLast());
        backlog.removeLast();
      }
    }
    if (hasUnheard) {
      runListeners();
      moved = true;
    }
    hasChores = !backlog.isEmpty() || !debtors.isEmpty();
    return moved;
  }

  /** Listeners run later, between frames, so that they never find a queue half changed. */
  private void tell(Operation operation) {
    if (operation.listener != null) {
      unheard.add(operation);
      hasUnheard = true;
      hasChores = true;
    }
    if (operation.anyOf != null) {
      complete(operation.anyOf);
    }
    LockSupport.unpark(operation.sleeper);
  }

  private void runListeners() {
    reviews.changed = true;
    for (Operation operation; (operation = unheard.poll()) != null; ) {
      Operation.Listener listener = operation.listener;
      if (listener != null) {
        listener.completed(operation);
      }
    }
    hasUnheard = false;
  }

  /** A thread still owns the engine if its stack overflowed as it was leaving. */
  private void contend() {
    if (!lock.isHeldByThisThread()) {
      lock.lock();
    } else if (inCallback) {
      throw errors.reentered();
    }
  }

  private void refuse() {
    try {
      checkRunning();
    } finally {
      leave();
    }
  }

  private boolean hasStopped() {
    if (failure == null && crash != null) {
      stoppedByCrash = true;
      stop(errors.ofCrash(crash));
    }
    return failure != null;
  }

  private void stop(Failure cause) {
    failure = cause;
    waiters.wakeAll();
    for (Operation operation : new ArrayList<>(unattended)) {
      fail(operation, cause);
    }
    runListeners();
  }
}
