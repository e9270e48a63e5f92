package jmpi.internal.matching;

/** An item's place in a queue. The item keeps and reuses it, so that queueing allocates nothing. */
public final class Entry<T> {
  final T item;
  long context;
  long key;
  long order;
  boolean queued;
  Entry<T> previous = this;
  Entry<T> next = this;

  public Entry(T item) {
    this.item = item;
  }
}
