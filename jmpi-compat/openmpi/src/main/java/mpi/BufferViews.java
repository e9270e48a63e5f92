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

  private record Known(Buffer buffer, int count, jmpi.Datatype type, Data view) {}

  /** One weak reference for all, so that a lookup does not pass through one of its own. */
  private static WeakReference<@Nullable Known[]> recent = new WeakReference<>(null);

  private BufferViews() {}

  /** {@code count} elements of a type from the start of a buffer. */
  @SuppressWarnings("ReferenceEquality") // A buffer's own equality is by contents.
  static Data of(Buffer buffer, int count, jmpi.Datatype type) {
    int index = (System.identityHashCode(buffer) + count) & (SLOTS - 1);
    @Nullable Known[] table = recent.get();
    Known known = table == null ? null : table[index];
    return known != null && known.buffer == buffer && known.count == count && known.type == type
        ? known.view
        : remember(index, new Known(buffer, count, type, newView(buffer, count, type)));
  }

  private static Data remember(int index, Known known) {
    @Nullable Known[] table = recent.get();
    if (table == null) {
      table = new Known[SLOTS];
      recent = new WeakReference<>(table);
    }
    table[index] = known;
    return known.view;
  }

  private static Data newView(Buffer buffer, int count, jmpi.Datatype type) {
    return type.trueLowerBound() < 0
        ? Slices.view(buffer, count, type)
        : Memory.whole(buffer).as(type, count);
  }
}
