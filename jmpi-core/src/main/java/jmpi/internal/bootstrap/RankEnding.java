package jmpi.internal.bootstrap;

import java.util.OptionalInt;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import jmpi.Mpi;
import jmpi.internal.control.FromRank;
import org.jspecify.annotations.Nullable;

/** Keeps a rank that has closed alive for its peers, and tells the agent when the JVM goes. */
final class RankEnding {
  private static final long DRAIN_CHECK_MILLIS = 1;
  private static final long RELEASE_WAIT_MILLIS = 200;

  /**
   * A peer that reads nothing for so long is stopped, and the job must still learn of the close.
   */
  private static final long WRITING_NANOS = 5_000_000_000L;

  private final LaunchedJob job;
  private final AgentChannel channel;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final CountDownLatch allClosed = new CountDownLatch(1);
  private final CountDownLatch audited = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private volatile @Nullable Participant participant;
  private volatile @Nullable ExitStatus exit;
  private volatile boolean leaving;
  private boolean announced;
  private volatile @Nullable Consumer<Throwable> closesAtExit;

  RankEnding(LaunchedJob job) {
    this.job = job;
    channel = job.channel();
  }

  void watchForExit() {
    Runtime.getRuntime().addShutdownHook(new ExitHook());
  }

  void started(Participant running) {
    participant = running;
  }

  @Nullable Participant participant() {
    return participant;
  }

  void closed() {
    if (!closed.getAndSet(true)) {
      Thread keeper = new Keeper();
      keeper.setDaemon(false);
      AbortOnThrow.watch(job, keeper);
      keeper.start();
      if (!isWriting()) {
        announceClose(false);
      }
      watchStatus();
    }
  }

  /**
   * Tells the job of a close. If it waits until this rank's messages have left, their receivers
   * find them once all have closed.
   */
  void announceClose(boolean onceWritten) {
    if (!closed.get()) {
      return;
    }
    long start = System.nanoTime();
    while (onceWritten && isWriting() && System.nanoTime() - start < WRITING_NANOS) {
      await(released, DRAIN_CHECK_MILLIS);
    }
    synchronized (this) {
      if (!announced) {
        announced = true;
        channel.send(new FromRank.Closed());
      }
    }
  }

  private boolean isWriting() {
    Participant running = participant;
    return running != null && running.isWriting();
  }

  private void watchStatus() {
    if (exit == null && ModuleLayer.boot().findModule("java.logging").isPresent()) {
      exit = ExitStatus.watch();
    }
  }

  /** From now on, a program that ends well need not have closed. */
  void closeAtExit(Consumer<Throwable> onFailure) {
    closesAtExit = onFailure;
    watchStatus();
  }

  /** Closes for a program that has ended well, if it has asked for that. */
  void closeIfLeftToUs() {
    Consumer<Throwable> onFailure = closesAtExit;
    if (onFailure != null && !closed.get() && participant instanceof Mpi mpi) {
      try {
        mpi.close();
      } catch (RuntimeException e) {
        onFailure.accept(e);
      }
    }
  }

  boolean hasClosed() {
    return closed.get();
  }

  void allClosed() {
    allClosed.countDown();
  }

  /** Lets this rank, which has closed, go before the others. */
  void spare() {
    Thread leaver =
        Thread.ofPlatform().name("jmpi-leaving").daemon().unstarted(this::leaveWhenDrained);
    AbortOnThrow.watch(job, leaver);
    leaver.start();
  }

  private void leaveWhenDrained() {
    Participant running = participant;
    while (running != null && !running.isDrained()) {
      if (await(allClosed, DRAIN_CHECK_MILLIS)) {
        return;
      }
    }
    allClosed();
    awaitRelease();
    channel.send(new FromRank.Released());
  }

  /** Whether this rank has closed the control channel itself. */
  boolean isLeaving() {
    return leaving;
  }

  /** Returns once this rank, if it has closed, is of no more use to its peers. */
  void awaitRelease() {
    if (closed.get()) {
      await(released, Long.MAX_VALUE);
    }
  }

  private static boolean await(CountDownLatch latch, long millis) {
    while (true) {
      try {
        return latch.await(millis, TimeUnit.MILLISECONDS);
      } catch (InterruptedException ignored) {
        // Peers depend on this wait, whatever a program does to all of its threads.
      }
    }
  }

  private final class Keeper extends Thread {
    Keeper() {
      super("jmpi-keeper");
    }

    @Override
    public void run() {
      try {
        announceClose(true);
        await(allClosed, Long.MAX_VALUE);
        Participant running = participant;
        if (running != null) {
          for (Leftover each : running.leftovers()) {
            channel.send(new FromRank.Unreceived(each.fatal(), each.text()));
          }
          audited.countDown();
          running.release();
        }
      } finally {
        audited.countDown();
        released.countDown();
      }
    }
  }

  /**
   * Runs beside the program's own hooks, so the agent learns of an exit before close however long
   * those take. After a clean exit it serves the peers until all have closed, and after a failing
   * one not at all, since they may be blocked on this rank. Not knowing which, it finishes its
   * sends.
   */
  private final class ExitHook extends Thread {
    ExitHook() {
      super("jmpi-exit");
    }

    @Override
    public void run() {
      ExitStatus watcher = exit;
      OptionalInt status = watcher == null ? OptionalInt.empty() : watcher.status();
      if (closesAtExit != null && status.orElse(0) == 0) {
        ExitCause cause = ExitCause.find();
        status = cause == ExitCause.LAST_THREAD_ENDED ? OptionalInt.of(0) : status;
        if (cause != ExitCause.SIGNAL) {
          closeIfLeftToUs();
        }
      }
      Participant running = participant;
      if (running != null) {
        running.exiting();
      }
      announceClose(status.orElse(0) == 0);
      if (closed.get() && running != null && status.orElse(0) == 0) {
        boolean all = allClosed.getCount() == 0;
        while (!all && (status.isPresent() || !running.isDrained())) {
          all = await(allClosed, DRAIN_CHECK_MILLIS);
        }
        if (all) {
          await(audited, Long.MAX_VALUE);
        }
        // A release takes long only while another job has yet to receive what it was sent.
        boolean waits = all;
        while (waits) {
          waits = !await(released, RELEASE_WAIT_MILLIS) && !running.isDrained();
        }
      }
      // This also frees the control thread, for which an exiting JVM would wait 300 ms.
      leaving = true;
      channel.close();
    }
  }
}
