package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table of entries, in which those with equal context and key keep their order. */
final class Index<T> {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  /** The oldest entry of each bucket's circular list. */
  private @Nullable Entry<T>[] buckets = newBuckets(64);

  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void add(Entry<T> entry, long context, long key) {
    if (size == buckets.length) {
      grow();
    }
    entry.context = context;
    entry.key = key;
    entry.queued = true;
    link(entry);
    size++;
  }

  @Nullable Entry<T> oldest(long context, long key) {
    Entry<T> head = buckets[bucket(context, key)];
    if (head == null) {
      return null;
    }
    Entry<T> entry = head;
    while (entry.key != key || entry.context != context) {
      entry = entry.next;
      if (entry == head) {
        return null;
      }
    }
    return entry;
  }

  void remove(Entry<T> entry) {
    int bucket = bucket(entry.context, entry.key);
    if (entry.next == entry) {
      buckets[bucket] = null;
    } else {
      if (buckets[bucket] == entry) {
        buckets[bucket] = entry.next;
      }
      entry.previous.next = entry.next;
      entry.next.previous = entry.previous;
      entry.previous = entry;
      entry.next = entry;
    }
    entry.queued = false;
    size--;
  }

  /** All entries, those with equal context and key from oldest to newest. */
  List<Entry<T>> entries() {
    List<Entry<T>> entries = new ArrayList<>(size);
    for (Entry<T> head : buckets) {
      for (Entry<T> entry = head; entry != null; entry = entry.next == head ? null : entry.next) {
        entries.add(entry);
      }
    }
    return entries;
  }

  private void link(Entry<T> entry) {
    int bucket = bucket(entry.context, entry.key);
    Entry<T> head = buckets[bucket];
    if (head == null) {
      buckets[bucket] = entry;
    } else {
      entry.previous = head.previous;
      entry.next = head;
      head.previous.next = entry;
      head.previous = entry;
    }
  }

  private void grow() {
    List<Entry<T>> entries = entries();
    buckets = newBuckets(buckets.length * 4);
    for (Entry<T> entry : entries) {
      entry.previous = entry;
      entry.next = entry;
      link(entry);
    }
  }

  private int bucket(long context, long key) {
    long mixed = (context * GOLDEN + key) * GOLDEN;
    return (int) (mixed >>> Long.numberOfLeadingZeros(buckets.length - 1L));
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable Entry<T>[] newBuckets(int count) {
    return (Entry<T>[]) new Entry<?>[count];
  }
}
