package jmpi.internal.engine;

import jmpi.internal.matching.Envelope;
import org.jspecify.annotations.Nullable;

/** A look at the next message that matches, which may also claim it. */
public final class Probe extends Operation {
  final int peer;
  final long context;
  final long pattern;
  final boolean claims;

  private long envelope;
  private long bytes;
  @Nullable Arrival claimed;

  public Probe(int peer, long context, int source, int tag, boolean claims) {
    this.peer = peer;
    this.context = context;
    this.pattern = Envelope.of(source, tag);
    this.claims = claims;
  }

  public int source() {
    return Envelope.source(envelope);
  }

  public int tag() {
    return Envelope.tag(envelope);
  }

  public long bytes() {
    return bytes;
  }

  void found(Arrival arrival) {
    envelope = arrival.envelope();
    bytes = arrival.bytes;
    claimed = claims ? arrival : null;
  }
}
