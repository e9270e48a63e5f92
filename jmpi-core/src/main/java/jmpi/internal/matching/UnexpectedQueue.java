package jmpi.internal.matching;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that wait for their receive. Each is filed under every pattern that matches it, except
 * for shapes of pattern that no receive has used yet.
 */
public final class UnexpectedQueue<T extends Unexpected<T>> {
  @SuppressWarnings("unchecked")
  private final @Nullable Index<T>[] byShape = (Index<T>[]) new Index<?>[Envelope.SHAPES];

  /** Always kept, since it knows each context's order of arrival. */
  private final Index<T> byContext = new Index<>();

  public UnexpectedQueue() {
    byShape[Envelope.ALL_WILD] = byContext;
  }

  public void add(T message) {
    for (int shape = 0; shape < Envelope.SHAPES; shape++) {
      Index<T> index = byShape[shape];
      if (index != null) {
        file(index, shape, message);
      }
    }
  }

  /** The oldest message that matches, which stays in the queue. */
  public @Nullable T find(long context, long pattern) {
    if (byContext.isEmpty()) {
      return null;
    }
    Entry<T> entry = index(Envelope.shape(pattern)).oldest(context, pattern);
    return entry == null ? null : entry.item;
  }

  public void remove(T message) {
    for (int shape = 0; shape < Envelope.SHAPES; shape++) {
      Index<T> index = byShape[shape];
      if (index != null) {
        index.remove(message.entry(shape));
      }
    }
  }

  public List<T> items() {
    return byContext.entries().stream().map(entry -> entry.item).toList();
  }

  private Index<T> index(int shape) {
    Index<T> index = byShape[shape];
    if (index == null) {
      index = new Index<>();
      for (Entry<T> entry : byContext.entries()) {
        file(index, shape, entry.item);
      }
      byShape[shape] = index;
    }
    return index;
  }

  private void file(Index<T> index, int shape, T message) {
    index.add(message.entry(shape), message.context, Envelope.widen(message.envelope, shape));
  }
}
