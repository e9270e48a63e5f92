package jmpi.internal.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import jmpi.Communicator;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.RankProgram;
import org.jspecify.annotations.Nullable;

/** Runs a program's ranks as threads of this JVM, and waits for them. */
public final class RanksAsThreads implements InProcessJob.Starter {
  /** A program that needs more of the library than its world. */
  public interface Program {
    void run(Mpi mpi) throws Exception;
  }

  private static final int MOST_RANKS = 4096;
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  /** How long a failed job waits for ranks that are busy outside the library. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final long DRAIN_CHECK_NANOS = 200_000;

  private record Thrown(int rank, Throwable error) {}

  private final InProcessJob job;
  private final Program program;
  private final boolean spawnsItself;
  private final List<Thread> threads = Collections.synchronizedList(new ArrayList<>());
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicReference<@Nullable Thrown> firstThrown = new AtomicReference<>();
  private boolean interrupted;

  private RanksAsThreads(InProcessJob job, Program program, boolean spawnsItself) {
    this.job = job;
    this.program = program;
    this.spawnsItself = spawnsItself;
  }

  public static void run(int ranks, RankProgram program) {
    if (ranks < 1 || ranks > MOST_RANKS) {
      throw new MpiException(
          Kind.ARGUMENT, "cannot run " + ranks + " ranks as threads: 1 to " + MOST_RANKS + " can");
    }
    run(new int[ranks], Map.of("transport", "threads"), program);
  }

  /** Runs one rank for each entry of {@code hosts}, which says where it counts as being. */
  public static void run(int[] hosts, Map<String, String> settings, RankProgram program) {
    Program onWorld = mpi -> program.run(mpi.world());
    new RanksAsThreads(new InProcessJob(hosts, settings, false), onWorld, false)
        .runAll(hosts.length);
  }

  /** The same, where a spawn of any command runs this program too. */
  public static void runSpawning(int[] hosts, Map<String, String> settings, Program program) {
    new RanksAsThreads(new InProcessJob(hosts, settings, false), program, true)
        .runAll(hosts.length);
  }

  /**
   * Ends the communicator's own rank as if its process had died: the others are told of the loss,
   * its own calls fail, and what it throws is ignored. Any thread may call it.
   */
  public static void kill(Communicator ofVictim) {
    InProcessRank victim = (InProcessRank) Regroup.job(ofVictim);
    victim.job.kill(victim.rank(), "killed");
  }

  @Override
  public boolean takesAnyCommand() {
    return spawnsItself;
  }

  @Override
  public void start(int rank) {
    running.incrementAndGet();
    threads.add(Thread.ofPlatform().name("rank-" + rank).daemon().start(() -> runOne(rank)));
  }

  private void runAll(int ranks) {
    job.startRanksWith(this);
    try {
      for (int rank = 0; rank < ranks; rank++) {
        start(rank);
      }
      for (int joined = 0; joined < threads.size(); joined++) {
        joinUnlessFailed(threads.get(joined));
      }
      if (job.failure().isPresent()) {
        List<Thread> all = List.copyOf(threads);
        all.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        all.forEach(thread -> join(thread, Duration.ofNanos(deadline - System.nanoTime())));
      }
    } finally {
      job.release();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    rethrow();
  }

  private void runOne(int rank) {
    try {
      Session session;
      try (Session joined = Session.join(job.rank(rank))) {
        session = joined;
        program.run(joined);
      } finally {
        running.decrementAndGet();
      }
      leaveEarly(rank, session);
    } catch (Throwable error) {
      if (job.rank(rank).wasKilled()) {
        return;
      }
      if (job.failure().isEmpty()) {
        firstThrown.compareAndSet(null, new Thrown(rank, error));
      }
      job.fail("rank " + rank + " failed: " + error);
    }
  }

  /** Where ranks come and go, one that is done gives its resources back at once. */
  private void leaveEarly(int rank, Session session) {
    while (job.hasGrown() && running.get() > 0) {
      if (session.isDrained()) {
        job.dismiss(rank);
        return;
      }
      LockSupport.parkNanos(DRAIN_CHECK_NANOS);
    }
  }

  private void joinUnlessFailed(Thread thread) {
    while (thread.isAlive() && job.failure().isEmpty()) {
      join(thread, LOOK_EVERY);
    }
  }

  private void join(Thread thread, Duration patience) {
    try {
      thread.join(patience);
    } catch (InterruptedException e) {
      interrupted = true;
      job.fail("the thread that runs the job was interrupted");
    }
  }

  private void rethrow() {
    Thrown thrown = firstThrown.get();
    Optional<String> failure = job.failure();
    if (thrown == null) {
      if (failure.isPresent()) {
        throw new MpiException(Kind.ABORTED, failure.get());
      }
      return;
    }
    switch (thrown.error()) {
      case RuntimeException unchecked -> throw unchecked;
      case Error error -> throw error;
      default ->
          throw new MpiException(
              Kind.ABORTED, "rank " + thrown.rank() + " failed: " + thrown.error(), thrown.error());
    }
  }
}
