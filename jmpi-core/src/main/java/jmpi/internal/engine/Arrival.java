package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import jmpi.internal.matching.Unexpected;
import org.jspecify.annotations.Nullable;

/** A message that came before its receive: an eager one with its payload, or an announcement. */
final class Arrival extends Unexpected<Arrival> {
  static final int EAGER = -1;

  final MemorySegment payload;
  int peer;
  long bytes;
  long arrived;

  /** The sender's handle for a rendezvous, or {@link #EAGER}. */
  int handle;

  @Nullable Arrival nextFree;

  Arrival(MemorySegment payload) {
    this.payload = payload;
  }

  boolean isWhole() {
    return handle == EAGER && arrived == bytes;
  }
}
