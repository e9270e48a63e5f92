package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;

/** Memory whose packed bytes a plain copy cannot reach. Pieces may start and end at any byte. */
public interface Storage {
  /** Takes {@code bytes} from a segment, which belong at position {@code at}. */
  void write(long at, MemorySegment from, long fromOffset, long bytes);

  /** Copies {@code bytes} from position {@code at} to a segment. */
  void read(long at, MemorySegment to, long toOffset, long bytes);

  /** Adds to a footprint where {@code bytes}, at least one, from position {@code at} lie. */
  void locate(long at, long bytes, Footprint footprint);
}
