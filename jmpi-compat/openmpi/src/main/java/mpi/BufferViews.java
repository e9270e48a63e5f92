package mpi;

import java.lang.ref.WeakReference;
import java.nio.Buffer;
import jmpi.Data;
import org.jspecify.annotations.Nullable;

/**
 * The latest views of NIO buffers, since making one takes about as long as sending a short message.
 * They are held weakly, as the buffers are the program's. Threads may race here, which only costs a
 * new view.
 */
final class BufferViews {
  private static final int SLOTS = 4096;

  private record Known(Buffer buffer, int count, jmpi.Datatype type, Data view) {
    @SuppressWarnings("ReferenceEquality") // A buffer's own equality is by contents.
    boolean isOf(Buffer other, int otherCount, jmpi.Datatype otherType) {
      return buffer == other && count == otherCount && type == otherType;
    }
  }

  /** One weak reference for all, so that a lookup does not pass through one of its own. */
  private static WeakReference<@Nullable Known[]> recent = new WeakReference<>(null);

  private BufferViews() {}

  /** {@code count} elements of a type from the start of a buffer. */
  static Data of(Buffer buffer, int count, jmpi.Datatype type) {
    int index = (System.identityHashCode(buffer) + 2 * count) & (SLOTS - 1);
    @Nullable Known[] table = recent.get();
    Known known = table == null ? null : table[index];
    return known != null && known.isOf(buffer, count, type)
        ? known.view
        : ofOther(index, buffer, count, type);
  }

  /** Slots are paired, so that two buffers of one loop that share an index both stay. */
  private static Data ofOther(int index, Buffer buffer, int count, jmpi.Datatype type) {
    @Nullable Known[] table = recent.get();
    if (table == null) {
      table = new Known[SLOTS];
      recent = new WeakReference<>(table);
    }
    Known known = table[index ^ 1];
    if (known == null || !known.isOf(buffer, count, type)) {
      known = new Known(buffer, count, type, newView(buffer, count, type));
      table[index ^ 1] = table[index];
      table[index] = known;
    }
    return known.view;
  }

  private static Data newView(Buffer buffer, int count, jmpi.Datatype type) {
    return type.trueLowerBound() < 0
        ? Slices.view(buffer, count, type)
        : Memory.whole(buffer).as(type, count);
  }
}
