package jmpi.internal.engine;

import jmpi.internal.datatype.Sink;
import jmpi.internal.datatype.View;
import jmpi.internal.matching.Entry;
import jmpi.internal.matching.Envelope;
import jmpi.internal.matching.Posted;
import org.jspecify.annotations.Nullable;

/** One incoming message, and where it goes. */
public final class Receive extends Operation implements Posted<Receive> {
  /** The peer of a receive from any source. */
  public static final int ANY_PEER = -1;

  private @Nullable Entry<Receive> entry;
  Sink sink = View.EMPTY;
  long at;
  long capacity;
  int peer;
  long context;
  long pattern;

  long envelope;
  long bytes;
  long arrived;

  /**
   * Sets the target, which every thread must be allowed to write. All pieces but the last are a
   * multiple of 64 bytes. Of a message longer than {@code room} nothing is written.
   */
  public Receive into(Sink target, long position, long room) {
    sink = target;
    at = position;
    capacity = room;
    return this;
  }

  /** Sets which message is wanted; source and tag may be {@link Envelope#ANY}. */
  public Receive from(int peerId, long contextId, int source, int tag) {
    peer = peerId;
    context = contextId;
    pattern = Envelope.of(source, tag);
    return this;
  }

  @Override
  public long context() {
    return context;
  }

  @Override
  public long pattern() {
    return pattern;
  }

  @Override
  public Entry<Receive> entry() {
    if (entry == null) {
      entry = new Entry<>(this);
    }
    return entry;
  }

  public int peer() {
    return peer;
  }

  public int source() {
    return Envelope.source(envelope);
  }

  public int tag() {
    return Envelope.tag(envelope);
  }

  /** The length of the message that it matched. */
  public long bytes() {
    return bytes;
  }

  void match(long messageEnvelope, long messageBytes) {
    envelope = messageEnvelope;
    bytes = messageBytes;
    arrived = 0;
  }

  boolean fits() {
    return bytes <= capacity;
  }
}
