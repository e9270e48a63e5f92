package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import jmpi.Data;

/** The packed bytes of several views, one after another. */
final class ConcatenatedStorage implements Storage {
  private final View[] parts;

  /** Each part's position, and then the end. Empty parts are dropped, so they rise strictly. */
  private final long[] starts;

  ConcatenatedStorage(Data[] views) {
    View[] filled = new View[views.length];
    int kept = 0;
    for (Data view : views) {
      if (view.byteSize() > 0) {
        filled[kept++] = (View) view;
      }
    }
    parts = Arrays.copyOf(filled, kept);
    starts = new long[kept + 1];
    for (int i = 0; i < kept; i++) {
      starts[i + 1] = starts[i] + parts[i].byteSize();
    }
  }

  long byteSize() {
    return starts[parts.length];
  }

  @Override
  public void read(long at, MemorySegment to, long toOffset, long bytes) {
    move(at, to, toOffset, bytes, true);
  }

  @Override
  public void write(long at, MemorySegment from, long fromOffset, long bytes) {
    move(at, from, fromOffset, bytes, false);
  }

  @Override
  public void locate(long at, long bytes, Footprint footprint) {
    for (int i = Sequence.partAt(starts, at); i < parts.length && starts[i] < at + bytes; i++) {
      long from = Math.max(at, starts[i]);
      parts[i].locate(from - starts[i], Math.min(at + bytes, starts[i + 1]) - from, footprint);
    }
  }

  private void move(long at, MemorySegment packed, long offset, long bytes, boolean packing) {
    long done = 0;
    for (int i = Sequence.partAt(starts, at); done < bytes; i++) {
      long piece = Math.min(bytes - done, starts[i + 1] - at - done);
      if (packing) {
        parts[i].read(at + done - starts[i], packed, offset + done, piece);
      } else {
        parts[i].write(at + done - starts[i], packed, offset + done, piece);
      }
      done += piece;
    }
  }

  List<View> parts() {
    return List.of(parts);
  }
}
