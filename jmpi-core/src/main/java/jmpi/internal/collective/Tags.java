package jmpi.internal.collective;

/**
 * Numbers a communicator's collectives, alike on all ranks. A persistent collective keeps its
 * number for life, so it counts in a range of its own, where no later call can wrap around to it.
 */
final class Tags {
  private static final int PERSISTENT = 1 << 30;

  private int calls;
  private int prepared;

  int next() {
    return calls++ & (PERSISTENT - 1);
  }

  int nextPersistent() {
    return (prepared++ & (PERSISTENT - 1)) | PERSISTENT;
  }
}
