package jmpi.internal.matching;

import org.jspecify.annotations.Nullable;

/** What an {@link UnexpectedQueue} keeps of a message: an entry for each shape of pattern. */
public abstract class Unexpected<T extends Unexpected<T>> {
  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[Envelope.SHAPES];

  long context;
  long envelope;

  public final long context() {
    return context;
  }

  public final long envelope() {
    return envelope;
  }

  public final void address(long newContext, long newEnvelope) {
    context = newContext;
    envelope = newEnvelope;
  }

  @SuppressWarnings("unchecked")
  final Entry<T> entry(int shape) {
    Entry<T> entry = entries[shape];
    if (entry == null) {
      entry = new Entry<>((T) this);
      entries[shape] = entry;
    }
    return entry;
  }
}
