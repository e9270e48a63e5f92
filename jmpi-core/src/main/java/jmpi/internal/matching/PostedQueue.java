package jmpi.internal.matching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives that wait for their message. Each is filed under its pattern; a message looks up the
 * four patterns that it could match, and takes the receive that was posted first.
 */
public final class PostedQueue<T> {
  private final Index<T> index = new Index<>();
  private int wildcards;
  private long posted;

  public void add(Entry<T> entry, long context, long pattern) {
    entry.order = posted++;
    index.add(entry, context, pattern);
    if (Envelope.shape(pattern) != Envelope.EXACT) {
      wildcards++;
    }
  }

  /** Removes and returns the receive that this message belongs to. */
  public @Nullable T take(long context, long envelope) {
    Entry<T> first = index.oldest(context, envelope);
    if (wildcards > 0) {
      first = olderWildcard(first, context, envelope);
    }
    if (first == null) {
      return null;
    }
    remove(first);
    return first.item;
  }

  /** Returns whether the entry was still waiting. */
  public boolean remove(Entry<T> entry) {
    if (!entry.queued) {
      return false;
    }
    index.remove(entry);
    if (Envelope.shape(entry.key) != Envelope.EXACT) {
      wildcards--;
    }
    return true;
  }

  public List<T> items() {
    return index.entries().stream().map(entry -> entry.item).toList();
  }

  private @Nullable Entry<T> olderWildcard(@Nullable Entry<T> exact, long context, long envelope) {
    Entry<T> first = exact;
    for (int shape = 1; shape < Envelope.SHAPES; shape++) {
      Entry<T> other = index.oldest(context, Envelope.widen(envelope, shape));
      if (other != null && (first == null || other.order < first.order)) {
        first = other;
      }
    }
    return first;
  }
}
