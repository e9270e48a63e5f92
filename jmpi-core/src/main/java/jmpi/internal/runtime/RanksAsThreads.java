package jmpi.internal.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.RankProgram;
import org.jspecify.annotations.Nullable;

/** Runs a program's ranks as threads of this JVM, and waits for them. */
public final class RanksAsThreads {
  private static final int MOST_RANKS = 4096;
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  /** How long a failed job waits for ranks that are busy outside the library. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private record Thrown(int rank, Throwable error) {}

  private final InProcessJob job;
  private final RankProgram program;
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicReference<@Nullable Thrown> firstThrown = new AtomicReference<>();
  private boolean interrupted;

  private RanksAsThreads(InProcessJob job, RankProgram program) {
    this.job = job;
    this.program = program;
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
    new RanksAsThreads(new InProcessJob(hosts, settings, false), program).runAll(hosts.length);
  }

  private void runAll(int ranks) {
    try {
      for (int rank = 0; rank < ranks; rank++) {
        int own = rank;
        threads.add(Thread.ofPlatform().name("rank-" + rank).daemon().start(() -> runOne(own)));
      }
      threads.forEach(this::joinUnlessFailed);
      if (job.failure().isPresent()) {
        threads.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        threads.forEach(thread -> join(thread, Duration.ofNanos(deadline - System.nanoTime())));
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
    try (Session session = Session.join(job.rank(rank))) {
      program.run(session.world());
    } catch (Throwable error) {
      if (job.failure().isEmpty()) {
        firstThrown.compareAndSet(null, new Thrown(rank, error));
      }
      job.fail("rank " + rank + " failed: " + error);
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
