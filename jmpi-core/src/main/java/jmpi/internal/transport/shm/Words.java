package jmpi.internal.transport.shm;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import jdk.internal.misc.Unsafe;
import jmpi.internal.kernel.Memory;

/**
 * The words that processes share. Where {@code Unsafe} may not be used, loads and stores go through
 * a buffer and fences order them: the accessors of a segment take far longer to link, to interpret
 * and to compile. A word is aligned, so a 64-bit JVM moves it whole.
 */
final class Words {
  private static final boolean RAW = Memory.IS_RAW;

  /** Keeps the memory mapped. */
  private final ByteBuffer bytes;

  private final LongBuffer words;
  private final long address;

  /** Initialised only where it may be. */
  private static final class Raw {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
  }

  /** Initialised only where it is needed. */
  private static final class Portable {
    static final VarHandle WORD =
        MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
  }

  Words(ByteBuffer memory) {
    this.bytes = memory;
    this.words = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
    this.address = MemorySegment.ofBuffer(memory).address();
  }

  long get(int at) {
    return RAW ? Raw.UNSAFE.getLong(null, address + at) : words.get(at >> 3);
  }

  void set(int at, long value) {
    if (RAW) {
      Raw.UNSAFE.putLong(null, address + at, value);
    } else {
      words.put(at >> 3, value);
    }
  }

  long acquire(int at) {
    return RAW ? Raw.UNSAFE.getLongVolatile(null, address + at) : acquirePortably(at);
  }

  void release(int at, long value) {
    if (RAW) {
      Raw.UNSAFE.putLongRelease(null, address + at, value);
    } else {
      VarHandle.releaseFence();
      words.put(at >> 3, value);
    }
  }

  /** Makes this core the only holder of some cache lines, by zeroing the last word of each. */
  void claimLines(int at, int lines) {
    for (int line = 1; line <= lines; line++) {
      set(at + line * Ring.LINE - Long.BYTES, 0);
    }
  }

  long increment(int at) {
    return 1
        + (RAW
            ? Raw.UNSAFE.getAndAddLong(null, address + at, 1)
            : (long) Portable.WORD.getAndAdd(bytes, at, 1L));
  }

  long exchange(int at, long value) {
    return RAW
        ? Raw.UNSAFE.getAndSetLong(null, address + at, value)
        : (long) Portable.WORD.getAndSet(bytes, at, value);
  }

  boolean compareAndSet(int at, long expected, long value) {
    return RAW
        ? Raw.UNSAFE.compareAndSetLong(null, address + at, expected, value)
        : Portable.WORD.compareAndSet(bytes, at, expected, value);
  }

  private long acquirePortably(int at) {
    long value = words.get(at >> 3);
    VarHandle.acquireFence();
    return value;
  }
}
