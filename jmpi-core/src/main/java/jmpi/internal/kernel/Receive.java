package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/** One incoming message and where it goes, for {@link Matcher#post}. */
public abstract class Receive extends Operation {
  /** Every piece but a message's last is a multiple of 64 bytes. */
  protected Payload into = Payload.EMPTY;

  long at;
  protected long capacity;
  long context;

  /** The {@link Envelope} wanted, with its wildcards. */
  long pattern;

  protected int expectedSignature;

  // Of the message that it has matched.
  public long envelope;
  public long bytes;
  protected int signature;
  long arrived;

  /** Set if the message is being dropped, and nothing of it written. */
  protected @Nullable Failure refusal;

  @Nullable Receive next;
  @Nullable Entry<Receive> entry;

  /** The peer and the tag may be {@link Envelope#ANY}. */
  public final void set(
      long newContext, int peer, int tag, int expected, Payload target, long position, long room) {
    context = newContext;
    pattern = (long) peer << Integer.SIZE | (tag & Frames.TAG_MASK);
    expectedSignature = expected;
    into = target;
    at = position;
    capacity = room;
  }

  /**
   * Asked of a matched message that is too long, or whose signature is not the expected one.
   *
   * @return why the message must be dropped, or null if it suits all the same
   */
  protected abstract @Nullable Failure judge();

  /** Whether the message that it has matched is used up, though it may have had to drop it. */
  @SuppressWarnings("ReferenceEquality")
  public final boolean tookMessage() {
    return !cancelled && (failure == null || failure == refusal);
  }
}
