package jmpi;

import org.jspecify.annotations.Nullable;

/** A call that failed. The message names the rank and, where they apply, peer, tag and sizes. */
public final class MpiException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, after the MPI standard's error classes. Later releases may add more. */
  public enum Kind {
    /** A rank or root outside the communicator. */
    RANK,
    /** A negative tag. */
    TAG,
    /** A message longer than the buffer that receives it. */
    TRUNCATED,
    /** Memory that is too short, read-only or already freed. */
    BUFFER,
    /** A datatype that does not suit the data or the call. */
    TYPE,
    /** An operator that does not suit the datatype or the call. */
    OPERATOR,
    /** Any other wrong argument. */
    ARGUMENT,
    /** A call at the wrong time, such as starting a request that is running. */
    STATE,
    /** A communicator, window, file or library that has been closed. */
    CLOSED,
    /** A peer that can no longer be reached. */
    PEER_LOST,
    /** A job that was aborted, or one of whose ranks failed. */
    ABORTED,
    /** A failure of a file or of the operating system. */
    IO,
    /** A communicator that some rank has {@linkplain Communicator#revoke revoked}. */
    REVOKED
  }

  private final Kind kind;

  /** An error of this kind. */
  public MpiException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** An error of this kind, with its cause. */
  public MpiException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
