package jmpi.internal.reduction;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Finds the array behind a heap segment. Asking a segment allocates, so the last few answers are
 * kept; weakly, since the arrays are the program's.
 */
final class KnownArrays {
  private static final int KEPT = 4;

  private record Entry(
      WeakReference<MemorySegment> segment, WeakReference<@Nullable Object> array) {}

  private final @Nullable Entry[] entries = new Entry[KEPT];
  private int oldest;

  @Nullable Object behind(MemorySegment segment) {
    if (segment.isNative() || segment.isReadOnly()) {
      return null;
    }
    for (Entry entry : entries) {
      // Heap segments are equal if they start at the same place of the same array.
      if (entry != null && segment.equals(entry.segment.get())) {
        return entry.array.get();
      }
    }
    Object array = segment.heapBase().orElse(null);
    entries[oldest] = new Entry(new WeakReference<>(segment), new WeakReference<>(array));
    oldest = (oldest + 1) % KEPT;
    return array;
  }
}
