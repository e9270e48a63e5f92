package jmpi.internal.messaging;

import jmpi.Datatype;
import jmpi.PointToPoint;
import jmpi.Status;

/**
 * The one implementation of {@link Status}.
 *
 * @param type what {@link #count()} counts
 */
public record MessageStatus(
    int source, int tag, long byteSize, Datatype type, Datatype elementType, boolean isCancelled)
    implements Status {
  /** Of an operation that received nothing. */
  public static final Status NONE = empty(PointToPoint.ANY_SOURCE, false);

  public static final Status FROM_NO_RANK = empty(PointToPoint.NO_RANK, false);
  static final Status CANCELLED = empty(PointToPoint.ANY_SOURCE, true);
  static final int CACHED = 64;

  /** The status of an operation that only has a length, such as a read from a file. */
  public static Status ofLength(long byteSize, Datatype type) {
    return new MessageStatus(
        PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG, byteSize, type, type, false);
  }

  /**
   * Hands out the same status for a repeated message, so that a loop allocates none. Threads may
   * race on the cache, which only costs a new status.
   */
  @SuppressWarnings("ReferenceEquality") // Datatypes have no other.
  public static Status of(ScopedReceive receive) {
    Scope scope = receive.scope;
    int source = receive.source >= 0 ? receive.source : receive.source();
    int tag = (int) receive.envelope;
    int slot = (source * 7 + tag + (((int) receive.bytes * 0x9E3779B9) >>> 16)) & (CACHED - 1);
    MessageStatus status = scope.statuses[slot];
    if (status == null
        || status.source != source
        || status.tag != tag
        || status.byteSize != receive.bytes
        || status.type != receive.type) {
      status = new MessageStatus(source, tag, receive.bytes, receive.type, receive.type, false);
      scope.statuses[slot] = status;
    }
    return status;
  }

  private static Status empty(int source, boolean cancelled) {
    return new MessageStatus(
        source, PointToPoint.ANY_TAG, 0, Datatype.BYTE, Datatype.BYTE, cancelled);
  }

  @Override
  public long count() {
    return count(type);
  }

  @Override
  public long count(Datatype element) {
    if (element.size() == 0) {
      return 0;
    }
    return byteSize % element.size() == 0 ? byteSize / element.size() : -1;
  }

  @Override
  public String toString() {
    return isCancelled ? "cancelled" : byteSize + " bytes from rank " + source + " with tag " + tag;
  }
}
