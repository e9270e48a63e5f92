package jmpi.internal.messaging;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicLong;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.kernel.Engine;
import org.jspecify.annotations.Nullable;

/** What all communicators of one rank share. */
public final class Endpoint {
  /** The one context that no rank creates. */
  public static final long WORLD_CONTEXT = 0;

  private static final int COUNTER_BITS = 40;

  /** Set in the contexts that must differ from every other job's too. */
  private static final long UNIVERSAL = 1L << 62;

  /** Whether any collective has failed on this rank. The engine guards it. */
  public boolean hasFailedCollective;

  /** Why a receive that had been freed refused its message. The engine guards it. */
  public @Nullable String unheardRefusal;

  private final Job job;
  private final Engine engine;
  private final Directory directory;
  private final Recovery recovery;
  private final ClosedRanks closedRanks;
  private final AtomicLong contextsMade = new AtomicLong();
  private long universalStart;
  private final Map<Scope, Boolean> scopes = new WeakHashMap<>();
  private volatile boolean closed;

  public Endpoint(Job job, Engine engine, Directory directory) {
    this.directory = directory;
    this.recovery = new Recovery(job.rank(), engine);
    this.job = job;
    this.engine = engine;
    this.closedRanks = new ClosedRanks(this);
    engine.reviewWith(closedRanks);
  }

  public Job job() {
    return job;
  }

  public Engine engine() {
    return engine;
  }

  public Directory directory() {
    return directory;
  }

  public Recovery recovery() {
    return recovery;
  }

  public ClosedRanks closedRanks() {
    return closedRanks;
  }

  /**
   * An id that no other communicator of the job has had or will have: creator and counter. Jobs
   * share no numbering, so a rank that has met another job counts from a random 61-bit start.
   */
  public long newContext() {
    long counter = contextsMade.addAndGet(Scope.LANES);
    if (counter >>> COUNTER_BITS != 0) {
      throw new MpiException(Kind.STATE, "rank " + job.rank() + " has made too many communicators");
    }
    return counter
        + (directory.hasForeigners() ? universalStart() : (long) job.rank() << COUNTER_BITS);
  }

  synchronized void remember(Scope scope) {
    scopes.put(scope, true);
    if (closed) {
      scope.refuseCalls();
    }
  }

  /** The communicators that are still in use, for a report to name them. */
  public synchronized List<Scope> scopes() {
    return new ArrayList<>(scopes.keySet());
  }

  public boolean isClosed() {
    return closed;
  }

  /** Returns whether it was open. */
  public synchronized boolean close() {
    boolean wasOpen = !closed;
    closed = true;
    for (Scope scope : scopes.keySet()) {
      scope.refuseCalls();
    }
    closedRanks.watchers().closed();
    return wasOpen;
  }

  private synchronized long universalStart() {
    if (universalStart == 0) {
      universalStart = UNIVERSAL | (new SecureRandom().nextLong() >>> 3 & -Scope.LANES);
    }
    return universalStart;
  }
}
