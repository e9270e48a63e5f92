package jmpi.internal.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives that a message has passed over. Each is filed under its pattern: a message looks up the
 * four patterns that it could match, and takes the receive that was posted first.
 */
final class PostedIndex {
  private final Index<Receive> index = new Index<>();
  private int wildcards;
  private long filed;
  int size;

  void add(Receive receive) {
    if (receive.entry == null) {
      receive.entry = new Entry<>(receive);
    }
    receive.entry.order = filed++;
    index.add(receive.entry, receive.context, receive.pattern);
    wildcards += Envelope.shape(receive.pattern) == Envelope.EXACT ? 0 : 1;
    size++;
  }

  /** Removes and returns the receive that this message belongs to. */
  @Nullable Receive take(long context, long envelope) {
    Entry<Receive> first = index.oldest(context, envelope);
    for (int shape = 1; wildcards > 0 && shape < Envelope.SHAPES; shape++) {
      Entry<Receive> other = index.oldest(context, Envelope.widen(envelope, shape));
      if (other != null && (first == null || other.order < first.order)) {
        first = other;
      }
    }
    return first != null && remove(first.item) ? first.item : null;
  }

  /** Returns whether the receive was here. */
  boolean remove(Receive receive) {
    if (receive.entry == null || !receive.entry.queued) {
      return false;
    }
    index.remove(receive.entry);
    wildcards -= Envelope.shape(receive.pattern) == Envelope.EXACT ? 0 : 1;
    size--;
    return true;
  }

  List<Receive> items() {
    return index.entries().stream().map(entry -> entry.item).toList();
  }
}
