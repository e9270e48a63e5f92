package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/** A message that came before its receive: an eager one with its payload, or a request to send. */
final class Arrival {
  static final int EAGER = -1;

  final Memory payload;
  long context;
  long envelope;
  int signature;
  long bytes;
  long arrived;

  /** The sender's handle for a rendezvous, or {@link #EAGER}. */
  int handle;

  @Nullable Arrival nextFree;

  /** Its place in the unexpected queue under each shape of pattern. */
  @SuppressWarnings("unchecked")
  private final @Nullable Entry<Arrival>[] entries =
      (Entry<Arrival>[]) new Entry<?>[Envelope.SHAPES];

  Arrival(Memory payload) {
    this.payload = payload;
  }

  int peer() {
    return Envelope.peer(envelope);
  }

  boolean isWhole() {
    return handle == EAGER && arrived == bytes;
  }

  Entry<Arrival> entry(int shape) {
    Entry<Arrival> entry = entries[shape];
    if (entry == null) {
      entry = new Entry<>(this);
      entries[shape] = entry;
    }
    return entry;
  }
}
