package jmpi.internal.messaging;

import java.util.OptionalInt;

/** The signatures of a communicator's latest collectives, for a report to name this rank's side. */
public final class CollectiveLog {
  public static final int LENGTH = 64;

  /** At its tag modulo the length: the tag plus one, and below that the signature. */
  public final long[] entries = new long[LENGTH];

  /** That of this rank's call with a tag, if it made one and that was not long ago. */
  public OptionalInt signatureOf(int tag) {
    return latestTagLike(tag) == tag
        ? OptionalInt.of((int) entries[tag % LENGTH])
        : OptionalInt.empty();
  }

  /** Whether this rank has made too few calls to have had one with a tag. */
  public boolean endsBefore(int tag) {
    return latestTagLike(tag) < tag;
  }

  private long latestTagLike(int tag) {
    return (entries[tag % LENGTH] >>> Integer.SIZE) - 1;
  }
}
