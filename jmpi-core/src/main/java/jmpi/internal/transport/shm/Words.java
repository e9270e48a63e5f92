package jmpi.internal.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** Ordered access to the words that processes share. */
final class Words {
  private static final VarHandle WORD = JAVA_LONG.varHandle();

  private Words() {}

  static long acquire(MemorySegment memory, long at) {
    return (long) WORD.getAcquire(memory, at);
  }

  static void release(MemorySegment memory, long at, long value) {
    WORD.setRelease(memory, at, value);
  }

  static long increment(MemorySegment memory, long at) {
    return (long) WORD.getAndAdd(memory, at, 1L) + 1;
  }

  static long exchange(MemorySegment memory, long at, long value) {
    return (long) WORD.getAndSet(memory, at, value);
  }

  static boolean compareAndSet(MemorySegment memory, long at, long expected, long value) {
    return WORD.compareAndSet(memory, at, expected, value);
  }
}
