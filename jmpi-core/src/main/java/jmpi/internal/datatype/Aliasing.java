package jmpi.internal.datatype;

import java.lang.foreign.MemorySegment;

/** Finds inputs that a call might overwrite before it has read them. */
public final class Aliasing {
  private Aliasing() {}

  /** Says no only if that is certain; views with gaps count as all of the memory behind them. */
  @SuppressWarnings("ReferenceEquality") // Of arrays.
  public static boolean mayOverlap(View in, View out) {
    if (in.memory.array != null && out.memory.array != null && in.contiguous && out.contiguous) {
      return in.memory.array == out.memory.array
          && in.offset < out.offset + out.byteSize
          && out.offset < in.offset + in.byteSize;
    }
    return in.byteSize > 0 && out.byteSize > 0 && partsMayOverlap(in, out);
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean partsMayOverlap(View in, View out) {
    if (in.memory.array instanceof Rows rows) {
      return rows.mayOverlap(out);
    }
    if (out.memory.array instanceof Rows rows) {
      return rows.mayOverlap(in);
    }
    for (View part : in.parts()) {
      if (mayOverlap(part, out)) {
        return true;
      }
    }
    if (!in.parts().isEmpty()) {
      return false;
    }
    if (!out.parts().isEmpty()) {
      return partsMayOverlap(out, in);
    }
    if (in.memory.array != null && out.memory.array != null) {
      return in.memory.array == out.memory.array;
    }
    MemorySegment first = in.memory();
    MemorySegment second = out.memory();
    if (first.isNative() != second.isNative() || start(in) >= end(out) || start(out) >= end(in)) {
      return false;
    }
    // The address of heap memory is an offset in its array, which a read-only segment never tells.
    return first.isNative()
        || first.isReadOnly()
        || second.isReadOnly()
        || first.heapBase().equals(second.heapBase());
  }

  private static long start(View view) {
    return view.memory().address() + (view.contiguous ? view.offset : 0);
  }

  private static long end(View view) {
    return start(view) + (view.contiguous ? view.byteSize : view.memory().byteSize());
  }
}
