package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reuses arrivals, whose payloads come in powers of two, so that steady traffic allocates none. */
final class ArrivalPool {
  private static final int SMALLEST_BYTES = 32;

  /** The objects that describe a queued message, roughly. */
  private static final int BOOKKEEPING_BYTES = 288;

  private static final long KEPT_BYTES = 8 << 20;

  private final @Nullable Arrival[] free = new Arrival[Long.SIZE];
  private long keptBytes;

  /** The memory that an eager message takes while it waits, which is what it costs in credit. */
  static long cost(long bytes) {
    return (1L << sizeClass(bytes)) + BOOKKEEPING_BYTES;
  }

  Arrival take(long payloadBytes) {
    int sizeClass = sizeClass(payloadBytes);
    Arrival arrival = free[sizeClass];
    if (arrival == null) {
      return new Arrival(MemorySegment.ofArray(new byte[1 << sizeClass]));
    }
    free[sizeClass] = arrival.nextFree;
    arrival.nextFree = null;
    keptBytes -= cost(payloadBytes);
    return arrival;
  }

  void give(Arrival arrival) {
    long capacity = arrival.payload.byteSize();
    if (keptBytes < KEPT_BYTES) {
      int sizeClass = sizeClass(capacity);
      arrival.nextFree = free[sizeClass];
      free[sizeClass] = arrival;
      keptBytes += cost(capacity);
    }
  }

  private static int sizeClass(long bytes) {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(bytes, SMALLEST_BYTES) - 1);
  }
}
