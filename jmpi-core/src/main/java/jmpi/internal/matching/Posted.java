package jmpi.internal.matching;

/** What a {@link PostedQueue} needs to know of a receive. */
public interface Posted<T> {
  long context();

  /** The {@link Envelope} wanted, with its wildcards. */
  long pattern();

  /** The same entry each time. Most receives are never asked for theirs. */
  Entry<T> entry();
}
