package jmpi.internal.engine;

import jmpi.internal.datatype.View;
import jmpi.internal.matching.Envelope;

/** One outgoing message. */
public final class Send extends Operation {
  View data = View.EMPTY;
  long at;
  long bytes;
  int peer;
  long context;
  long envelope;
  boolean synchronous;

  /** The kind of frame that it writes next. */
  int frame;

  long written;

  /** What the receiver calls it during a rendezvous. */
  int handle;

  /** Sets the bytes to send, whose memory every thread must be allowed to read. */
  public Send from(View view, long position, long length) {
    data = view;
    at = position;
    bytes = length;
    return this;
  }

  /**
   * Sets where the message goes.
   *
   * @param source this rank's number in the communicator, as the receiver will see it
   */
  public Send to(int peerId, long contextId, int source, int tag) {
    peer = peerId;
    context = contextId;
    envelope = Envelope.of(source, tag);
    return this;
  }

  /** Sets whether it is done only once its receive has started. */
  public Send synchronous(boolean value) {
    synchronous = value;
    return this;
  }
}
