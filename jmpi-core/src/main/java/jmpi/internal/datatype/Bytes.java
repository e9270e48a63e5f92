package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** The copy that messages go through. */
public final class Bytes {
  private Bytes() {}

  /**
   * The overload with layouts goes straight to the JVM's copy routine. The plain one inlines loops
   * for short copies into every caller, which takes the compiler seconds while ranks spin.
   */
  public static void copy(
      MemorySegment from, long fromAt, MemorySegment to, long toAt, long count) {
    MemorySegment.copy(from, JAVA_BYTE, fromAt, to, JAVA_BYTE, toAt, count);
  }
}
