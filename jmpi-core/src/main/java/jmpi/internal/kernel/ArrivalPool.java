package jmpi.internal.kernel;

import org.jspecify.annotations.Nullable;

/** Reuses arrivals, whose payloads come in powers of two, so that steady traffic allocates none. */
final class ArrivalPool {
  private static final int SMALLEST_BYTES = 32;

  /** The objects that describe a queued message, roughly. */
  private static final int BOOKKEEPING_BYTES = 288;

  /** The {@link #cost} of the shortest messages. */
  static final long LEAST_COST = SMALLEST_BYTES + BOOKKEEPING_BYTES;

  private static final long KEPT_BYTES = 8 << 20;

  private final @Nullable Arrival[] free = new Arrival[Long.SIZE];
  private long keptBytes;

  /** Holds a message that came in a header, for code that wants it in memory. */
  final Memory word = Memory.allocate(Long.BYTES);

  /** The memory that an eager message takes while it waits, which is what it costs in credit. */
  static long cost(long bytes) {
    return (1L << sizeClass(bytes)) + BOOKKEEPING_BYTES;
  }

  Arrival take(long payloadBytes) {
    int sizeClass = sizeClass(payloadBytes);
    Arrival arrival = free[sizeClass];
    if (arrival == null) {
      return new Arrival(Memory.allocate(1 << sizeClass));
    }
    free[sizeClass] = arrival.nextFree;
    arrival.nextFree = null;
    keptBytes -= cost(payloadBytes);
    return arrival;
  }

  void give(Arrival arrival) {
    long capacity = arrival.payload.byteSize;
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
