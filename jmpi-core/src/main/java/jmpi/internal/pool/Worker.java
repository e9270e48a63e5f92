package jmpi.internal.pool;

import static jmpi.internal.pool.Protocol.MANAGER;

import java.util.concurrent.CompletableFuture;
import jmpi.Communicator;
import jmpi.Data;
import jmpi.MpiException;
import org.jspecify.annotations.Nullable;

/** Runs the manager's tasks on the calling thread, until it is told to stop. */
final class Worker {
  private final Communicator ranks;

  // The lock of this object guards these, so that an interrupt reaches only the task that it names.
  private @Nullable Thread running;
  private long number;
  private long interrupted;

  Worker(Communicator ranks) {
    this.ranks = ranks;
  }

  void run() {
    CompletableFuture<Boolean> interrupts = listenForInterrupts();
    for (byte[] outcome; (outcome = serveNext()) != null; ) {
      ranks.send(outcome, MANAGER, Protocol.OUTCOME);
    }
    interrupts.join();
  }

  /** The next task's outcome, or null if there are no more. */
  private byte @Nullable [] serveNext() {
    begin();
    try {
      byte[] task = ranks.receiveBytes(MANAGER, Protocol.TASK);
      return task.length == 0 ? null : Outcome.of(task);
    } catch (MpiException e) {
      if (e.kind() != MpiException.Kind.BUFFER) {
        throw e;
      }
      // The heap has no room for the task.
      return Protocol.encode(new Outcome.Threw(e));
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
