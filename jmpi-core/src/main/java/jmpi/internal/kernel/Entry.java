package jmpi.internal.kernel;

/** An item's place in a queue. The item keeps and reuses it, so that queueing allocates nothing. */
final class Entry<T> {
  final T item;
  long context;
  long key;
  long order;
  boolean queued;
  Entry<T> previous = this;
  Entry<T> next = this;

  Entry(T item) {
    this.item = item;
  }
}
