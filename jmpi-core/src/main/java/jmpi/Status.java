package jmpi;

import jmpi.internal.messaging.MessageStatus;

/** What a completed receive, or a probe, tells of its message. */
public sealed interface Status permits MessageStatus {
  /** The sender's rank. */
  int source();

  /** The message's tag. */
  int tag();

  /** The message's length in bytes. */
  long byteSize();

  /**
   * {@code MPI_Get_count}: the message's length in the elements that it was received as; after a
   * probe, in bytes.
   */
  long count();

  /**
   * {@code MPI_Get_count}: the message's length in elements of a type, or -1 if that is no whole
   * number.
   */
  long count(Datatype type);

  /**
   * After a probe, the primitive that the message was sent as, which is {@link Datatype#BYTE} for
   * bytes and for a mix. After a receive, the type that it was received as.
   */
  Datatype elementType();

  /** {@code MPI_Test_cancelled}: whether the request was cancelled, and passed no message. */
  boolean isCancelled();
}
