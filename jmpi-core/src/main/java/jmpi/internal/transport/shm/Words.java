package jmpi.internal.transport.shm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * The words that processes share. Loads and stores go through a buffer, and fences order them: the
 * accessors of a segment or a handle take far longer to link, to interpret and to compile. A word
 * is aligned, so a 64-bit JVM moves it whole.
 */
final class Words {
  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer bytes;
  private final LongBuffer words;

  Words(ByteBuffer memory) {
    this.bytes = memory;
    this.words = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
  }

  long get(int at) {
    return words.get(at >> 3);
  }

  void set(int at, long value) {
    words.put(at >> 3, value);
  }

  long acquire(int at) {
    long value = words.get(at >> 3);
    VarHandle.acquireFence();
    return value;
  }

  void release(int at, long value) {
    VarHandle.releaseFence();
    words.put(at >> 3, value);
  }

  /** Makes this core the only holder of some lines, by zeroing the last word of each. */
  void claimLines(int at, int lines) {
    for (int line = 1; line <= lines; line++) {
      set(at + line * Ring.LINE - Long.BYTES, 0);
    }
  }

  long increment(int at) {
    return (long) WORD.getAndAdd(bytes, at, 1L) + 1;
  }

  long exchange(int at, long value) {
    return (long) WORD.getAndSet(bytes, at, value);
  }

  boolean compareAndSet(int at, long expected, long value) {
    return WORD.compareAndSet(bytes, at, expected, value);
  }
}
