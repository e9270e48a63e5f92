package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The very bytes of memory that some views cover, without their gaps. */
public final class Footprint {
  /** Stands for all memory outside the heap, whose addresses are absolute. */
  private static final Object NATIVE = new Object();

  private record Stretch(Object base, long start, long end) {}

  private final List<Stretch> stretches = new ArrayList<>(1);

  public Footprint(List<View> views) {
    for (View view : views) {
      if (view.byteSize() > 0) {
        view.locate(0, view.byteSize(), this);
      }
    }
    stretches.sort(Comparator.comparingLong(Stretch::start));
  }

  /** Memory whose array the JDK does not tell, which is read-only, is left out. */
  void add(MemorySegment memory, long offset, long bytes) {
    Object base = memory.isNative() ? NATIVE : memory.heapBase().orElse(null);
    if (base != null) {
      addOf(base, memory.address() + offset, bytes);
    }
  }

  void addOf(Object base, long start, long bytes) {
    stretches.add(new Stretch(base, start, start + bytes));
  }

  @SuppressWarnings("ReferenceEquality") // Arrays.
  public boolean overlaps(Footprint other) {
    int first = 0;
    for (Stretch mine : stretches) {
      while (first < other.stretches.size() && other.stretches.get(first).end <= mine.start) {
        first++;
      }
      for (int i = first; i < other.stretches.size(); i++) {
        Stretch theirs = other.stretches.get(i);
        if (theirs.start >= mine.end) {
          break;
        }
        if (theirs.base == mine.base && theirs.end > mine.start) {
          return true;
        }
      }
    }
    return false;
  }
}
