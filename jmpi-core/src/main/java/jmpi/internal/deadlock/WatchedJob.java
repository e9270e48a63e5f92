package jmpi.internal.deadlock;

import java.util.SortedMap;

/** A running job, as a {@link DeadlockWatch} sees it. */
public interface WatchedJob {
  /** How far a rank that has called init has come. */
  enum Stage {
    OPEN,
    CLOSED,
    EXITED
  }

  /** The ranks that have called init. */
  SortedMap<Integer, Stage> stages();

  /** Sends a question to a rank, and never waits. A rank that is still in init drops it. */
  void ask(int rank, String topic, byte[] question);
}
