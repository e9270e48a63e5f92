package jmpi.internal.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that wait for their receive. Each is filed under every pattern that matches it, except
 * for shapes of pattern that no receive has used yet.
 */
final class UnexpectedQueue {
  @SuppressWarnings("unchecked")
  private final @Nullable Index<Arrival>[] byShape =
      (Index<Arrival>[]) new Index<?>[Envelope.SHAPES];

  /** Always kept, since it knows each context's order of arrival. */
  private final Index<Arrival> byContext = new Index<>();

  UnexpectedQueue() {
    byShape[Envelope.ALL_WILD] = byContext;
  }

  void add(Arrival message) {
    for (int shape = 0; shape < Envelope.SHAPES; shape++) {
      Index<Arrival> index = byShape[shape];
      if (index != null) {
        file(index, shape, message);
      }
    }
  }

  /** The oldest message that matches, which stays in the queue. */
  @Nullable Arrival find(long context, long pattern) {
    if (byContext.isEmpty()) {
      return null;
    }
    Entry<Arrival> entry = index(Envelope.shape(pattern)).oldest(context, pattern);
    return entry == null ? null : entry.item;
  }

  /** Returns whether the message was here. */
  boolean remove(Arrival message) {
    if (!message.entry(Envelope.ALL_WILD).queued) {
      return false;
    }
    for (int shape = 0; shape < Envelope.SHAPES; shape++) {
      Index<Arrival> index = byShape[shape];
      if (index != null) {
        index.remove(message.entry(shape));
      }
    }
    return true;
  }

  /** Each context's in the order of their arrival. */
  List<Arrival> items() {
    return byContext.entries().stream().map(entry -> entry.item).toList();
  }

  private Index<Arrival> index(int shape) {
    Index<Arrival> index = byShape[shape];
    if (index == null) {
      index = new Index<>();
      for (Entry<Arrival> entry : byContext.entries()) {
        file(index, shape, entry.item);
      }
      byShape[shape] = index;
    }
    return index;
  }

  private static void file(Index<Arrival> index, int shape, Arrival message) {
    index.add(message.entry(shape), message.context, Envelope.widen(message.envelope, shape));
  }
}
