package jmpi.internal.kernel;

import java.lang.ref.SoftReference;

/**
 * Tells the progress thread when the heap is full. A program may catch its OutOfMemoryError and
 * free memory, but the same error while a frame is being delivered would stop the engine. The JVM
 * clears soft references before it throws one, so a reserve that cannot be renewed is the sign.
 */
final class HeapReserve {
  private static final int BYTES = 64 << 10;

  /** After this long the heap is taken to stay full, and an error is better than a silent wait. */
  private static final long PATIENCE_NANOS = 30_000_000_000L;

  private SoftReference<byte[]> reserve = new SoftReference<>(new byte[BYTES]);
  private long lastHadRoom = System.nanoTime();

  /** Whether the heap is full, and has not been for long. */
  boolean isExhausted() {
    long now = System.nanoTime();
    try {
      if (reserve.get() == null) {
        reserve = new SoftReference<>(new byte[BYTES]);
      }
      lastHadRoom = now;
      return false;
    } catch (OutOfMemoryError e) {
      return now - lastHadRoom < PATIENCE_NANOS;
    }
  }
}
