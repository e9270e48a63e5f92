package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** The copy that messages go through. */
public final class Bytes {
  private Bytes() {}

  /** All of an array of numbers or characters. */
  public static MemorySegment ofArray(Object array) {
    // Not a pattern switch, since linking the first of those slows a rank's start.
    if (array instanceof double[] doubles) {
      return MemorySegment.ofArray(doubles);
    } else if (array instanceof byte[] bytes) {
      return MemorySegment.ofArray(bytes);
    } else if (array instanceof int[] ints) {
      return MemorySegment.ofArray(ints);
    } else if (array instanceof long[] longs) {
      return MemorySegment.ofArray(longs);
    } else if (array instanceof float[] floats) {
      return MemorySegment.ofArray(floats);
    } else if (array instanceof short[] shorts) {
      return MemorySegment.ofArray(shorts);
    }
    return MemorySegment.ofArray((char[]) array);
  }

  /**
   * The overload with layouts goes straight to the JVM's copy routine. The plain one inlines loops
   * for short copies into every caller, which takes the compiler seconds while ranks spin.
   */
  public static void copy(
      MemorySegment from, long fromAt, MemorySegment to, long toAt, long count) {
    MemorySegment.copy(from, JAVA_BYTE, fromAt, to, JAVA_BYTE, toAt, count);
  }
}
