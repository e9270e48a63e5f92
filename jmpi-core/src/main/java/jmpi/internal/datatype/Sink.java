package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;

/** Takes a message's bytes, a piece at a time and in order. */
public interface Sink {
  /** Takes {@code bytes} from a segment, which belong at position {@code at} of this sink. */
  void write(long at, MemorySegment from, long fromOffset, long bytes);

  /**
   * Takes up to eight bytes that a word holds, as {@link WordCopier} has them, or returns false if
   * it has no quicker way for that than {@link #write}.
   */
  default boolean writeWord(long at, long word, int bytes) {
    return false;
  }
}
