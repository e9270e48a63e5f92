package jmpi.internal.pool;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import jmpi.Communicator;
import jmpi.MpiException;
import jmpi.MpiException.Kind;

/** The workers as the manager sees them. Each is idle, lent to one task, or lost. */
final class Workers {
  /** One worker, which belongs to the thread that has taken it. */
  final class Remote {
    private final int rank;

    // Its lock guards these, so that no interrupt is sent once a task has ended.
    private long tasks;
    private boolean busy;

    private Remote(int rank) {
      this.rank = rank;
    }

    /** Returns the number of the task that is about to be sent. */
    synchronized long begin() {
      busy = true;
      return ++tasks;
    }

    synchronized void end() {
      busy = false;
    }

    void send(byte[] task) {
      ranks.send(task, rank, Protocol.TASK);
    }

    byte[] receiveOutcome() {
      return ranks.receiveBytes(rank, Protocol.OUTCOME);
    }

    /** Interrupts a task unless it has ended. Any thread may call it. */
    synchronized void interrupt(long task) {
      if (busy && task == tasks) {
        tell(() -> ranks.send(task, rank, Protocol.INTERRUPT));
      }
    }

    @Override
    public String toString() {
      return describe(rank);
    }
  }

  private final Communicator ranks;
  private final List<Remote> all;
  private final BlockingQueue<Remote> idle;
  private final AtomicInteger alive;

  /** Stays in the queue once all are lost, so that no task waits there for ever. */
  private final Remote nobody = new Remote(Communicator.NO_RANK);

  Workers(Communicator ranks) {
    this.ranks = ranks;
    all = IntStream.range(1, ranks.size()).mapToObj(Remote::new).toList();
    idle = new LinkedBlockingQueue<>(all);
    alive = new AtomicInteger(all.size());
  }

  int count() {
    return all.size();
  }

  String describe(int rank) {
    return "rank " + rank + " on " + ranks.hostName(rank);
  }

  /** Waits for an idle worker, which the caller must give back or report as lost. */
  Remote take() throws InterruptedException {
    Remote worker = idle.take();
    if (worker.equals(nobody)) {
      idle.add(nobody);
      throw new MpiException(Kind.PEER_LOST, "the task pool has lost all of its workers");
    }
    return worker;
  }

  void giveBack(Remote worker) {
    idle.add(worker);
  }

  void loseOne() {
    if (alive.decrementAndGet() == 0) {
      idle.add(nobody);
    }
  }

  /** Also reaches tasks whose futures were cancelled without an interrupt. */
  void interruptAll() {
    for (Remote worker : all) {
      synchronized (worker) {
        worker.interrupt(worker.tasks);
      }
    }
  }

  /** Lets them return, once no task is left. */
  void stop() {
    for (Remote worker : all) {
      tell(() -> ranks.send(Protocol.NO_MORE, worker.rank, Protocol.INTERRUPT));
      tell(() -> worker.send(new byte[0]));
    }
    ranks.close();
  }

  private static void tell(Runnable send) {
    try {
      send.run();
    } catch (MpiException expected) {
      // The worker is lost or the job is over, so there is nothing left to stop.
    }
  }
}
