package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/** A look at the next message that matches, which may also claim it. */
public final class Probe extends Operation {
  final long context;
  final long pattern;
  final boolean claims;
  @Nullable Arrival claimed;

  // Of the message that it has found.
  public long envelope;
  public long bytes;
  public int signature;

  /** The peer and the tag may be {@link Envelope#ANY}. */
  public Probe(long context, int peer, int tag, boolean claims) {
    this.context = context;
    this.pattern = Envelope.of(peer, tag);
    this.claims = claims;
  }

  void found(Arrival arrival) {
    envelope = arrival.envelope;
    bytes = arrival.bytes;
    signature = arrival.signature;
    claimed = claims ? arrival : null;
  }
}
