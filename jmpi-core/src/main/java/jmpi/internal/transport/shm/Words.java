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
 * The words that processes share. A word is aligned, so a 64-bit JVM moves it whole. A JVM loads
 * only one of the two kinds, so even its quick compiler copies their methods into the callers.
 */
abstract sealed class Words {
  static Words of(ByteBuffer memory) {
    return Memory.IS_RAW ? Raw.of(memory) : Portable.of(memory);
  }

  abstract long get(int at);

  abstract void set(int at, long value);

  abstract long acquire(int at);

  abstract void release(int at, long value);

  /** Writes a frame's header, and last its flag. */
  abstract void publish(int at, long flag, long context, long first, long second);

  abstract long increment(int at);

  abstract long exchange(int at, long value);

  abstract boolean compareAndSet(int at, long expected, long value);

  /** Makes this core the only holder of some cache lines, by zeroing the last word of each. */
  final void claimLines(int at, int lines) {
    for (int line = 1; line <= lines; line++) {
      set(at + line * Ring.LINE - Long.BYTES, 0);
    }
  }

  private static final class Raw extends Words {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    @SuppressWarnings("UnusedVariable") // It keeps the memory mapped.
    private final ByteBuffer memory;

    private final long address;

    private Raw(ByteBuffer memory) {
      this.memory = memory;
      this.address = MemorySegment.ofBuffer(memory).address();
    }

    static Words of(ByteBuffer memory) {
      return new Raw(memory);
    }

    @Override
    long get(int at) {
      return UNSAFE.getLong(null, address + at);
    }

    @Override
    void set(int at, long value) {
      UNSAFE.putLong(null, address + at, value);
    }

    @Override
    long acquire(int at) {
      return UNSAFE.getLongVolatile(null, address + at);
    }

    @Override
    void release(int at, long value) {
      UNSAFE.putLongRelease(null, address + at, value);
    }

    @Override
    void publish(int at, long flag, long context, long first, long second) {
      long frame = address + at;
      UNSAFE.putLong(null, frame + Ring.CONTEXT, context);
      UNSAFE.putLong(null, frame + Ring.FIRST, first);
      UNSAFE.putLong(null, frame + Ring.SECOND, second);
      UNSAFE.putLongRelease(null, frame, flag);
    }

    @Override
    long increment(int at) {
      return UNSAFE.getAndAddLong(null, address + at, 1) + 1;
    }

    @Override
    long exchange(int at, long value) {
      return UNSAFE.getAndSetLong(null, address + at, value);
    }

    @Override
    boolean compareAndSet(int at, long expected, long value) {
      return UNSAFE.compareAndSetLong(null, address + at, expected, value);
    }
  }

  /** A buffer and fences, since a segment's accessors take far longer to link and to compile. */
  private static final class Portable extends Words {
    private static final VarHandle WORD =
        MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer bytes;
    private final LongBuffer words;

    private Portable(ByteBuffer memory) {
      this.bytes = memory;
      this.words = memory.order(ByteOrder.nativeOrder()).asLongBuffer();
    }

    static Words of(ByteBuffer memory) {
      return new Portable(memory);
    }

    @Override
    long get(int at) {
      return words.get(at >> 3);
    }

    @Override
    void set(int at, long value) {
      words.put(at >> 3, value);
    }

    @Override
    long acquire(int at) {
      long value = get(at);
      VarHandle.acquireFence();
      return value;
    }

    @Override
    void release(int at, long value) {
      VarHandle.releaseFence();
      set(at, value);
    }

    @Override
    void publish(int at, long flag, long context, long first, long second) {
      set(at + Ring.CONTEXT, context);
      set(at + Ring.FIRST, first);
      set(at + Ring.SECOND, second);
      release(at, flag);
    }

    @Override
    long increment(int at) {
      return (long) WORD.getAndAdd(bytes, at, 1L) + 1;
    }

    @Override
    long exchange(int at, long value) {
      return (long) WORD.getAndSet(bytes, at, value);
    }

    @Override
    boolean compareAndSet(int at, long expected, long value) {
      return WORD.compareAndSet(bytes, at, expected, value);
    }
  }
}
