package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** A {@code boolean[]}, the one kind of array that no memory segment can cover. */
final class BooleanStorage implements Storage {
  private final boolean[] array;

  BooleanStorage(boolean[] array) {
    this.array = array;
  }

  @Override
  public void read(long at, MemorySegment to, long toOffset, long bytes) {
    for (int i = 0; i < bytes; i++) {
      to.set(JAVA_BYTE, toOffset + i, array[(int) at + i] ? (byte) 1 : 0);
    }
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    for (int i = 0; i < bytes; i++) {
      array[(int) at + i] = from.get(JAVA_BYTE, fromOffset + i) != 0;
    }
  }

  @Override
  public void locate(long at, long bytes, Footprint footprint) {
    footprint.addOf(array, at, bytes);
  }
}
