package jmpi.internal.messaging;

import jmpi.Datatype;
import jmpi.PointToPoint;
import jmpi.Status;

/** The one implementation of {@link Status}. */
public record MessageStatus(
    int source, int tag, long byteSize, long elementBytes, boolean isCancelled) implements Status {
  /** Of an operation that received nothing. */
  public static final Status NONE = empty(PointToPoint.ANY_SOURCE, false);

  static final Status CANCELLED = empty(PointToPoint.ANY_SOURCE, true);
  static final Status FROM_NO_RANK = empty(PointToPoint.NO_RANK, false);

  /** The status of an operation that only has a length, such as a read from a file. */
  public static Status ofLength(long byteSize, Datatype type) {
    return new MessageStatus(
        PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, byteSize, type.size(), false);
  }

  private static Status empty(int source, boolean cancelled) {
    return new MessageStatus(source, PointToPoint.ANY_TAG, 0, 1, cancelled);
  }

  @Override
  public long count() {
    return elementsOf(elementBytes);
  }

  @Override
  public long count(Datatype type) {
    return elementsOf(type.size());
  }

  @Override
  public String toString() {
    return isCancelled ? "cancelled" : byteSize + " bytes from rank " + source + " with tag " + tag;
  }

  private long elementsOf(long bytes) {
    if (bytes == 0) {
      return 0;
    }
    return byteSize % bytes == 0 ? byteSize / bytes : -1;
  }
}
