package mpi;

import jmpi.PointToPoint;

/** What a receive or a probe tells of its message. */
public class Status extends mpjdev.Status {
  private long bytes;
  private boolean cancelled;

  /** A status with all fields 0. */
  public Status() {}

  /** A copy of a status. */
  public Status(mpjdev.Status other) {
    super(other.source, other.tag, other.index);
    count = other.count;
    numEls = other.numEls;
    countInBytes = other.countInBytes;
    bytes = other.countInBytes;
  }

  static Status empty() {
    Status status = new Status();
    status.source = MPI.ANY_SOURCE;
    status.tag = MPI.ANY_TAG;
    return status;
  }

  /** The status of a message, counted in a type. */
  static Status of(jmpi.Status message, Datatype type) {
    Status status = empty();
    if (message.source() >= 0) {
      status.source = message.source();
      status.tag = message.tag();
    } else if (message.source() == PointToPoint.NO_RANK) {
      status.source = MPI.PROC_NULL;
    }
    status.cancelled = message.isCancelled();
    status.bytes = message.byteSize();
    status.countInBytes = (int) Math.min(status.bytes, Integer.MAX_VALUE);
    status.numEls = status.Get_elements(type);
    status.count = status.Get_count(type);
    return status;
  }

  /** The message's length in elements of a type, or {@code MPI.UNDEFINED} if that is not whole. */
  public int Get_count(Datatype type) throws MPIException {
    int elements = Get_elements(type);
    if (elements <= 0) {
      return elements;
    }
    return type.Size() > 0 && elements % type.Size() == 0 ? elements / type.Size() : MPI.UNDEFINED;
  }

  /** The message's length in array elements. */
  public int Get_elements(Datatype type) throws MPIException {
    if (type.base == Base.OBJECT) {
      return (int) Math.max(0, bytes - ObjectEnvelopes.HEADER_BYTES);
    }
    return bytes % type.base.bytes() == 0 ? (int) (bytes / type.base.bytes()) : MPI.UNDEFINED;
  }

  /** Whether the request was cancelled. */
  public boolean Test_cancelled() throws MPIException {
    return cancelled;
  }

  /** Does nothing: the garbage collector frees statuses. */
  public void free() {}
}
