package jmpi.internal.messaging;

import java.util.concurrent.atomic.AtomicLong;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.internal.bootstrap.Job;
import jmpi.internal.engine.Engine;

/** What all communicators of one rank share. */
public final class Endpoint {
  /** The one context that no rank creates. */
  public static final long WORLD_CONTEXT = 0;

  private static final int COUNTER_BITS = 40;

  private final Job job;
  private final Engine engine;
  private final boolean anyHostCrowded;
  private final AtomicLong contextsMade = new AtomicLong();
  private volatile boolean closed;

  public Endpoint(Job job, Engine engine, boolean anyHostCrowded) {
    this.anyHostCrowded = anyHostCrowded;
    this.job = job;
    this.engine = engine;
  }

  public Job job() {
    return job;
  }

  public Engine engine() {
    return engine;
  }

  /** Whether some host has more ranks than cores. All ranks give the same answer. */
  public boolean isAnyHostCrowded() {
    return anyHostCrowded;
  }

  /** An id that no other communicator of the job has had or will have: creator and counter. */
  public long newContext() {
    long counter = contextsMade.addAndGet(Scope.LANES);
    if (counter >>> COUNTER_BITS != 0) {
      throw new MpiException(Kind.STATE, "rank " + job.rank() + " has made too many communicators");
    }
    return (long) job.rank() << COUNTER_BITS | counter;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Returns whether it was open. */
  public synchronized boolean close() {
    boolean wasOpen = !closed;
    closed = true;
    return wasOpen;
  }
}
