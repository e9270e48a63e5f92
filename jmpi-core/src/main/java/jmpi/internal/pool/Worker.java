package jmpi.internal.pool;

import static jmpi.internal.pool.Protocol.MANAGER;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/** Runs the manager's tasks on the calling thread, until it is told to stop. */
final class Worker implements Runnable {
  private final Communicator ranks;

  // The lock of this object guards these, so that an interrupt reaches only the task that it names.
  private @Nullable Thread running;
  private long number;
  private long interrupted;

  Worker(Communicator ranks) {
    this.ranks = ranks;
  }

  @Override
  public void run() {
    CompletableFuture<Boolean> interrupts = listenForInterrupts();
    while (true) {
      byte[] outcome;
      try {
        byte[] task = ranks.receiveBytes(MANAGER, Protocol.TASK);
        if (task.length == 0) {
          break;
        }
        outcome = perform(task);
      } catch (MpiException e) {
        if (e.kind() != MpiException.Kind.BUFFER) {
          throw e;
        }
        // The heap had no room for the task.
        begin();
        end();
        outcome = Protocol.encode(new Outcome.Threw(e));
      }
      ranks.send(outcome, MANAGER, Protocol.OUTCOME);
    }
    interrupts.join();
  }

  private byte[] perform(byte[] task) {
    try {
      begin();
      return Protocol.encode(new Outcome.Returned(((Callable<?>) Protocol.decode(task)).call()));
    } catch (Throwable thrown) {
      return Protocol.encode(new Outcome.Threw(thrown));
    } finally {
      end();
    }
  }

  private synchronized void begin() {
    running = Thread.currentThread();
    number++;
    interrupt(interrupted);
  }

  private synchronized void end() {
    running = null;
    Thread.interrupted();
  }

  private synchronized void interrupt(long task) {
    interrupted = task;
    if (running != null && task == number) {
      running.interrupt();
    }
  }

  /** A future and not a thread, which would spin in its receive beside the task. */
  private CompletableFuture<Boolean> listenForInterrupts() {
    long[] task = new long[1];
    return ranks
        .startReceive(Data.of(task), MANAGER, Protocol.INTERRUPT)
        .toFuture()
        .thenCompose(
            _ -> {
              if (task[0] == Protocol.NO_MORE) {
                return CompletableFuture.completedFuture(true);
              }
              interrupt(task[0]);
              return listenForInterrupts();
            });
  }
}
