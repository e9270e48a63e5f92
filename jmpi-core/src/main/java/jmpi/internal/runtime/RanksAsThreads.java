package jmpi.internal.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import jmpi.Mpi;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.RankFunction;
import jmpi.RankProgram;
import jmpi.internal.bootstrap.AbortOnThrow;
import jmpi.internal.bootstrap.ClosedRankException;
import jmpi.internal.comm.Regroup;
import jmpi.internal.deadlock.WatchedJob.Stage;
import jmpi.internal.diagnosis.HostThreads;
import jmpi.internal.observe.CallSite;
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

  /** The threads that a rank has started, which a thread inherits from the one that makes it. */
  private final class RankGroup extends ThreadGroup {
    private final InProcessRank rank;

    RankGroup(int rank) {
      super("rank-" + rank);
      this.rank = job.rank(rank);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
      if (AbortOnThrow.isFatal(thread, thrown, rank.stage() == Stage.OPEN)) {
        threw(rank, thrown);
      } else {
        super.uncaughtException(thread, thrown);
      }
    }
  }

  private final InProcessJob job;
  private final Program program;
  private final boolean spawnsItself;
  private final List<Thread> threads = Collections.synchronizedList(new ArrayList<>());
  private final AtomicInteger running = new AtomicInteger();
  private volatile @Nullable Throwable firstThrown;
  private int thrower;
  private boolean interrupted;

  /** With {@code spawnsItself}, a spawn of any command runs this program too. */
  RanksAsThreads(InProcessJob job, Program program, boolean spawnsItself) {
    this.job = job;
    this.program = program;
    this.spawnsItself = spawnsItself;
  }

  public static void run(int ranks, Map<String, String> settings, RankProgram program) {
    if (ranks < 1 || ranks > MOST_RANKS) {
      throw new MpiException(
          Kind.ARGUMENT, "cannot run " + ranks + " ranks as threads: 1 to " + MOST_RANKS + " can");
    }
    Map<String, String> all = new HashMap<>(settings);
    all.putIfAbsent("transport", "threads");
    run(new int[ranks], all, program);
  }

  /** The results come in the order in which the ranks were started, also if the job grows. */
  public static <T extends @Nullable Object> List<T> collect(
      int ranks, Map<String, String> settings, RankFunction<T> function) {
    Map<Integer, T> results = Collections.synchronizedMap(new TreeMap<>());
    run(ranks, settings, world -> results.put(Regroup.job(world).rank(), function.call(world)));
    return new ArrayList<>(results.values());
  }

  /** Runs one rank for each entry of {@code hosts}, which says where it counts as being. */
  public static void run(int[] hosts, Map<String, String> settings, RankProgram program) {
    Program onWorld = mpi -> program.run(mpi.world());
    new RanksAsThreads(new InProcessJob(hosts, settings, false), onWorld, false)
        .runAll(hosts.length);
  }

  @Override
  public boolean takesAnyCommand() {
    return spawnsItself;
  }

  @Override
  public void start(int rank) {
    running.incrementAndGet();
    RankGroup group = new RankGroup(rank);
    threads.add(
        Thread.ofPlatform()
            .group(group)
            .name(group.getName())
            .daemon()
            .start(() -> runOne(group.rank)));
  }

  /**
   * The ranks share their objects, so a thread of a rank that has finished may still act for any.
   * So may a thread that is older than the job, unless it only waits for the job to end.
   */
  @Override
  public boolean isBystander(int rank, Thread thread, StackTraceElement[] stack) {
    for (ThreadGroup group = thread.getThreadGroup(); group != null; group = group.getParent()) {
      if (group instanceof RankGroup owner && owner.rank.job.equals(job)) {
        return owner.rank.rank() != rank && owner.rank.stage() == Stage.OPEN;
      }
    }
    return thread.threadId() < threads.getFirst().threadId() && HostThreads.waitsForResult(stack);
  }

  void runAll(int ranks) {
    job.startRanksWith(this);
    try {
      job.watch.begin();
      for (int rank = 0; rank < ranks; rank++) {
        start(rank);
      }
      for (int joined = 0; joined < threads.size(); joined++) {
        joinUnlessFailed(threads.get(joined));
      }
      if (hasFailed()) {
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

  private void runOne(InProcessRank rank) {
    try {
      Session session;
      try (Session joined = Session.join(rank)) {
        session = joined;
        runProgram(rank, joined);
      } finally {
        running.decrementAndGet();
      }
      leaveEarly(rank.rank(), session);
    } catch (Throwable error) {
      threw(rank, error);
    }
  }

  /**
   * Fails the job before the rank closes, or what its peers then throw might pass for the cause.
   */
  private void runProgram(InProcessRank rank, Session session) throws Exception {
    try {
      program.run(session);
    } catch (Throwable error) {
      threw(rank, error);
      throw error;
    }
  }

  private void threw(InProcessRank rank, Throwable error) {
    if (rank.wasKilled()) {
      return;
    }
    synchronized (this) {
      if (firstThrown == null && job.failure().isEmpty()) {
        thrower = rank.rank();
        firstThrown = error;
      }
    }
    try {
      job.fail("rank " + rank.rank() + " failed: " + error);
    } catch (OutOfMemoryError expected) {
      // The thread that runs the job sees what was thrown, and ends it.
    }
  }

  private boolean hasFailed() {
    return firstThrown != null || job.failure().isPresent();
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
    while (thread.isAlive() && !hasFailed()) {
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
    Throwable thrown = firstThrown;
    Optional<String> failure = job.failure();
    if (thrown == null) {
      if (failure.isPresent()) {
        throw new MpiException(Kind.ABORTED, failure.get());
      }
      return;
    }
    switch (thrown) {
      case MpiException e
          when e.getCause() instanceof ClosedRankException closed
              && closed.rank() < job.ranks().size() ->
          throw withLines(e, closed.rank());
      case RuntimeException unchecked -> throw unchecked;
      case Error error -> throw error;
      default ->
          throw new MpiException(Kind.ABORTED, "rank " + thrower + " failed: " + thrown, thrown);
    }
  }

  /** Words a call that needed a finished rank as the deadlock that it would have been. */
  private MpiException withLines(MpiException failure, int finished) {
    CallSite call = CallSite.of(failure.getStackTrace());
    CallSite run = CallSite.of(new Throwable().getStackTrace());
    return new MpiException(
        failure.kind(),
        "%s\n  rank %d: %s, at %s\n  rank %d: finished: returned from the program given at %s"
            .formatted(
                failure.getMessage(), thrower, call.call(), call.place(), finished, run.place()),
        failure);
  }
}
