package mpi;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jmpi.Data;
import org.jspecify.annotations.Nullable;

/**
 * What each result of {@code MPI.slice} was cut from, since a datatype with negative offsets
 * reaches back before a slice's start. Slices are remembered only once a program has made such a
 * type.
 */
final class Slices {
  private record Origin(Buffer whole, int index) {}

  private static final Map<Key, Origin> ORIGINS = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Buffer> COLLECTED = new ReferenceQueue<>();
  private static volatile boolean remembering;

  private Slices() {}

  static void startRemembering() {
    remembering = true;
  }

  /** Gives back a slice that starts at an index of a buffer. */
  static <B extends Buffer> B cut(B slice, Buffer whole, int index) {
    if (remembering) {
      for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
        ORIGINS.remove(gone);
      }
      Origin outer = originOf(whole);
      ORIGINS.put(new Key(slice, COLLECTED), new Origin(outer.whole, outer.index + index));
    }
    return slice;
  }

  /** Elements whose address is a slice's start, within all that it was cut from. */
  static Data view(Buffer slice, int count, jmpi.Datatype type) {
    Origin origin = originOf(slice);
    Data whole = Memory.whole(origin.whole);
    return whole.as(type, origin.index * whole.type().size(), count);
  }

  private static Origin originOf(Buffer buffer) {
    return ORIGINS.getOrDefault(new Key(buffer, null), new Origin(buffer, 0));
  }

  /** A buffer by its identity; its own equality is by contents. */
  private static final class Key extends WeakReference<Buffer> {
    private final int hash;

    Key(Buffer buffer, @Nullable ReferenceQueue<Buffer> queue) {
      super(buffer, queue);
      hash = System.identityHashCode(buffer);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && hash == key.hash && refersTo(key.get());
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
