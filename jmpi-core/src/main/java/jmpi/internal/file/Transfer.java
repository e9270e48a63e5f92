package jmpi.internal.file;

import java.lang.foreign.MemorySegment;
import jmpi.ParallelFile.Representation;
import jmpi.internal.datatype.View;

/** One read or write: the user's data, and the position in a view where its bytes belong. */
record Transfer(FileView view, long position, View data) {
  long bytes() {
    return data.byteSize();
  }

  boolean converts() {
    return view.representation() == Representation.EXTERNAL32;
  }

  /** Whether a system call can use the data where it is. */
  boolean isDirect() {
    return data.isNative() && !converts();
  }

  /** The length of the longest piece from {@code at} that fits and can be converted by itself. */
  long piece(long at, long room) {
    long end = Math.min(at + room, bytes());
    return (converts() ? External32.boundary(data.type(), end) : end) - at;
  }

  /** Copies a piece of the data to a buffer, as the file is to hold it. */
  void load(long at, MemorySegment buffer, long bytes) {
    data.read(at, buffer, 0, bytes);
    if (converts()) {
      External32.convert(data.type(), at, buffer, bytes);
    }
  }

  /** Undoes {@link #load}. Returns the bytes stored, which leave out half a converted primitive. */
  long store(long at, MemorySegment buffer, long bytes) {
    long whole = piece(at, bytes);
    if (converts()) {
      External32.convert(data.type(), at, buffer, whole);
    }
    data.write(at, buffer, 0, whole);
    return whole;
  }
}
