package jmpi.internal.matching;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives that wait for their message. While messages come in the order posted they stay in a
 * plain queue. Otherwise each is filed under its pattern: a message then looks up the four patterns
 * that it could match, and takes the receive that was posted first.
 */
public final class PostedQueue<T extends Posted<T>> {
  /** All posted later than any in the index. */
  private final ArrayDeque<T> recent = new ArrayDeque<>();

  private final Index<T> index = new Index<>();
  private int wildcards;
  private long filed;

  public void add(T receive) {
    recent.addLast(receive);
  }

  /** The receive that the next message belongs to, while messages come in the order posted. */
  public @Nullable T nextInLine() {
    return recent.peekFirst();
  }

  /** Removes and returns the receive that this message belongs to. */
  public @Nullable T take(long context, long envelope) {
    T older = index.isEmpty() ? null : takeFiled(context, envelope);
    T next = older == null ? recent.peekFirst() : null;
    if (next == null) {
      return older;
    }
    if (next.context() == context
        && (next.pattern() == envelope || Envelope.matches(next.pattern(), envelope))) {
      return recent.pollFirst();
    }
    fileRecent();
    return takeFiled(context, envelope);
  }

  /** Returns whether the receive was still waiting. */
  public boolean remove(T receive) {
    fileRecent();
    boolean waiting = receive.entry().queued;
    if (waiting) {
      unfile(receive.entry());
    }
    return waiting;
  }

  public List<T> items() {
    fileRecent();
    return index.entries().stream().map(entry -> entry.item).toList();
  }

  private void fileRecent() {
    for (T receive; (receive = recent.pollFirst()) != null; ) {
      Entry<T> entry = receive.entry();
      entry.order = filed++;
      index.add(entry, receive.context(), receive.pattern());
      if (Envelope.shape(entry.key) != Envelope.EXACT) {
        wildcards++;
      }
    }
  }

  private @Nullable T takeFiled(long context, long envelope) {
    Entry<T> first = index.oldest(context, envelope);
    for (int shape = 1; wildcards > 0 && shape < Envelope.SHAPES; shape++) {
      Entry<T> other = index.oldest(context, Envelope.widen(envelope, shape));
      if (other != null && (first == null || other.order < first.order)) {
        first = other;
      }
    }
    if (first == null) {
      return null;
    }
    unfile(first);
    return first.item;
  }

  private void unfile(Entry<T> entry) {
    index.remove(entry);
    if (Envelope.shape(entry.key) != Envelope.EXACT) {
      wildcards--;
    }
  }
}
