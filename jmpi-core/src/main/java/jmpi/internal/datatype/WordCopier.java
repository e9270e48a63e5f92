package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Moves up to eight bytes between memory and a word that holds them in native order. The commonest
 * arrays are indexed, which takes a fraction of the time of a copy between segments. Only one
 * thread at a time may use a copier.
 */
public final class WordCopier {
  private static final VarHandle BYTES_AS_WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

  /** Where in a word its first four bytes are. */
  private static final int INT_SHIFT = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? 32 : 0;

  private final long[] held = new long[1];
  private final MemorySegment heldMemory = MemorySegment.ofArray(held);

  public long read(View from, long at, int bytes) {
    Object array = from.array();
    long position = from.offset() + at;
    if (bytes == Long.BYTES) {
      if (array instanceof byte[] values) {
        return (long) BYTES_AS_WORD.get(values, (int) position);
      } else if (array instanceof double[] values && position % Long.BYTES == 0) {
        return Double.doubleToRawLongBits(values[(int) (position >> 3)]);
      } else if (array instanceof long[] values && position % Long.BYTES == 0) {
        return values[(int) (position >> 3)];
      } else if (from.isNative()) {
        return from.memory().get(JAVA_LONG_UNALIGNED, position);
      }
    } else if (bytes == Integer.BYTES
        && array instanceof int[] values
        && position % Integer.BYTES == 0) {
      return Integer.toUnsignedLong(values[(int) (position >> 2)]) << INT_SHIFT;
    }
    held[0] = 0;
    if (bytes > 0) {
      from.read(at, heldMemory, 0, bytes);
    }
    return held[0];
  }

  public void write(long word, Sink to, long at, int bytes) {
    if (bytes > 0 && !to.writeWord(at, word, bytes)) {
      to.write(at, memoryOf(word), 0, bytes);
    }
  }

  /** Memory that holds the word until the next call. */
  public MemorySegment memoryOf(long word) {
    held[0] = word;
    return heldMemory;
  }

  /** Does what {@link Sink#writeWord} says. */
  static boolean store(long word, View to, long at, int bytes) {
    Object array = to.array();
    long position = to.offset() + at;
    if (bytes == Long.BYTES && array instanceof byte[] values) {
      BYTES_AS_WORD.set(values, (int) position, word);
    } else if (bytes == Long.BYTES
        && position % Long.BYTES == 0
        && array instanceof double[] values) {
      values[(int) (position >> 3)] = Double.longBitsToDouble(word);
    } else if (bytes == Long.BYTES
        && position % Long.BYTES == 0
        && array instanceof long[] values) {
      values[(int) (position >> 3)] = word;
    } else if (bytes == Integer.BYTES
        && position % Integer.BYTES == 0
        && array instanceof int[] values) {
      values[(int) (position >> 2)] = (int) (word >>> INT_SHIFT);
    } else if (bytes == Long.BYTES && to.isNative()) {
      to.memory().set(JAVA_LONG_UNALIGNED, position, word);
    } else {
      return false;
    }
    return true;
  }
}
