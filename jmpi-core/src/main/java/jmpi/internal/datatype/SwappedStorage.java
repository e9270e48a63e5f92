package jmpi.internal.datatype;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/** Elements in the other byte order than the machine's, which is a typed buffer's default. */
final class SwappedStorage implements Storage {
  private final MemorySegment memory;

  /** Flips a byte's position within its element, whose size is a power of two. */
  private final long mirror;

  SwappedStorage(MemorySegment memory, Primitive type) {
    this.memory = memory;
    this.mirror = type.size() - 1;
  }

  @Override
  public void read(long at, MemorySegment to, long toOffset, long bytes) {
    for (long i = 0; i < bytes; i++) {
      to.set(JAVA_BYTE, toOffset + i, memory.get(JAVA_BYTE, (at + i) ^ mirror));
    }
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    for (long i = 0; i < bytes; i++) {
      memory.set(JAVA_BYTE, (at + i) ^ mirror, from.get(JAVA_BYTE, fromOffset + i));
    }
  }

  @Override
  public void locate(long at, long bytes, Footprint footprint) {
    footprint.add(memory, at, bytes);
  }
}
