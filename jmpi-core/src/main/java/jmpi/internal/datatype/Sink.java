package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;

/** Takes a message's bytes, a piece at a time and in order. */
public interface Sink {
  /** Takes {@code bytes} from a segment, which belong at position {@code at} of this sink. */
  void write(long at, MemorySegment from, long fromOffset, long bytes);
}
