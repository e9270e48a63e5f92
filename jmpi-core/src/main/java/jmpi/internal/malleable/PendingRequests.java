package jmpi.internal.malleable;

/** What this rank's program has asked for, and no safe point has dealt with yet. */
final class PendingRequests {
  /** 0 for none. */
  int size;

  boolean checkpoint;
}
