package jmpi.internal.pool;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.pool.Workers.Remote;
import org.jspecify.annotations.Nullable;

/** Takes one task to an idle worker, and waits for its outcome. */
final class RemoteCall implements Callable<@Nullable Object> {
  private final Workers workers;
  private byte[] encoded = {};

  // The lock of this object guards these, so that a task is either interrupted or never sent.
  private @Nullable Remote worker;
  private long number;
  private boolean cancelled;

  RemoteCall(Workers workers) {
    this.workers = workers;
  }

  void load(byte[] task) {
    encoded = task;
  }

  /** Returns what the task returned, or throws what it threw. */
  @Override
  public @Nullable Object call() throws Exception {
    byte[] task = encoded;
    // The future may be kept for long.
    encoded = new byte[0];
    if (workers.count() == 0) {
      // It is copied all the same, so that one rank behaves like many.
      return unpack(Outcome.of(task), workers.describe(Protocol.MANAGER));
    }
    while (true) {
      Remote chosen = workers.take();
      boolean sent = false;
      boolean lost = false;
      byte[] outcome;
      try {
        begin(chosen);
        chosen.send(task);
        sent = true;
        outcome = chosen.receiveOutcome();
      } catch (MpiException e) {
        lost = e.kind() == Kind.PEER_LOST;
        // A task that may have begun is not run again: it may be what killed the worker.
        if (sent || !lost) {
          throw e;
        }
        continue;
      } finally {
        chosen.end();
        if (lost) {
          workers.loseOne();
        } else {
          workers.giveBack(chosen);
        }
      }
      return unpack(outcome, chosen.toString());
    }
  }

  synchronized void interrupt() {
    cancelled = true;
    if (worker != null) {
      worker.interrupt(number);
    }
  }

  private synchronized void begin(Remote chosen) {
    if (cancelled) {
      throw new CancellationException();
    }
    worker = chosen;
    number = chosen.begin();
  }

  private static @Nullable Object unpack(byte[] bytes, String worker) throws Exception {
    Object outcome = Protocol.decode(bytes);
    if (outcome instanceof Outcome.Returned returned) {
      return returned.value();
    }
    Throwable thrown = ((Outcome.Threw) outcome).thrown();
    Exception place = new Exception("thrown by a task of " + worker);
    place.setStackTrace(new StackTraceElement[0]);
    thrown.addSuppressed(place);
    if (thrown instanceof Error error) {
      throw error;
    }
    throw thrown instanceof Exception exception ? exception : new ExecutionException(thrown);
  }
}
