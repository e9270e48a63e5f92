package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/** One outgoing message, for {@link Outbox#start}. */
public final class Send extends Operation {
  Payload data = Payload.EMPTY;
  long at;
  long bytes;
  long context;
  long header;
  boolean synchronous;

  /** Where it was last started. */
  @Nullable Outbox outbox;

  /** The kind of frame that it writes next. */
  int frame;

  long written;

  /** What the receiver calls it during a rendezvous. */
  int handle;

  /** What it fails with if its rendezvous is cancelled in time, or null if the program asked. */
  @Nullable Failure ifWithdrawn;

  @Nullable SendQueue queue;
  @Nullable Send previous;
  @Nullable Send next;

  public Send set(
      long newContext, int tag, int signature, Payload payload, long position, long length) {
    context = newContext;
    header = (long) signature << Integer.SIZE | tag;
    data = payload;
    at = position;
    bytes = length;
    return this;
  }

  /** Sets whether it is done only once its receive has started. */
  public Send synchronous(boolean value) {
    synchronous = value;
    return this;
  }
}
