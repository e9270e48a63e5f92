package jmpi.internal.transport.shm;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The words that processes share. They go through a buffer and not a segment, whose accessors take
 * far longer to link, to interpret and to compile.
 */
final class Words {
  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer buffer;

  Words(ByteBuffer memory) {
    this.buffer = memory.order(ByteOrder.nativeOrder());
  }

  long get(int at) {
    return buffer.getLong(at);
  }

  void set(int at, long value) {
    buffer.putLong(at, value);
  }

  long acquire(int at) {
    return (long) WORD.getAcquire(buffer, at);
  }

  void release(int at, long value) {
    WORD.setRelease(buffer, at, value);
  }

  long increment(int at) {
    return (long) WORD.getAndAdd(buffer, at, 1L) + 1;
  }

  long exchange(int at, long value) {
    return (long) WORD.getAndSet(buffer, at, value);
  }

  boolean compareAndSet(int at, long expected, long value) {
    return WORD.compareAndSet(buffer, at, expected, value);
  }
}
