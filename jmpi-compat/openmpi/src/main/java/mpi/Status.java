package mpi;

import jmpi.PointToPoint;

/** What a completed operation, or a probe, tells of its message. */
public final class Status {
  private final int source;
  private final int tag;
  private long bytes;
  private boolean cancelled;
  private int index;

  /** The status of no message, or of a transfer of {@code bytes} to or from a file. */
  Status(long bytes) {
    this.source = MPI.ANY_SOURCE;
    this.tag = MPI.ANY_TAG;
    this.bytes = bytes;
  }

  Status(jmpi.Status message) {
    int from = message.source();
    this.source = from == PointToPoint.NO_RANK ? MPI.PROC_NULL : Math.max(from, MPI.ANY_SOURCE);
    this.tag = Math.max(message.tag(), MPI.ANY_TAG);
    this.bytes = message.byteSize();
    this.cancelled = message.isCancelled();
  }

  public int getSource() {
    return source;
  }

  public int getTag() {
    return tag;
  }

  /** Always {@code MPI.SUCCESS}, since errors are thrown. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** Which of several requests this status belongs to. */
  public int getIndex() {
    return index;
  }

  /** The message's length in elements of a type, or {@code MPI.UNDEFINED} if that is not whole. */
  public int getCount(Datatype datatype) throws MPIException {
    long size = datatype.checkedLayout().size();
    if (size == 0) {
      return 0;
    }
    return bytes % size == 0 ? narrow(bytes / size) : MPI.UNDEFINED;
  }

  /** The message's length in primitives. */
  public int getElements(Datatype datatype) throws MPIException {
    return narrow(getElementsX(datatype).getCount());
  }

  /** The message's length in primitives. */
  public Count getElementsX(Datatype datatype) throws MPIException {
    long primitives = datatype.checkedLayout().primitivesIn(bytes);
    return new Count(primitives < 0 ? MPI.UNDEFINED : primitives / (datatype.complex ? 2 : 1));
  }

  /** Sets the length to a number of primitives. */
  public void setElements(Datatype datatype, int count) throws MPIException {
    setElementsX(datatype, new Count(count));
  }

  /** Sets the length to a number of primitives. */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    jmpi.Datatype type = datatype.checkedLayout();
    long wanted = count.getCount() * (datatype.complex ? 2 : 1);
    long perElement = Math.max(1, type.primitivesIn(type.size()));
    long rest = 0;
    while (rest < type.size() && type.primitivesIn(rest) < wanted % perElement) {
      rest++;
    }
    bytes = wanted / perElement * type.size() + rest;
  }

  public boolean isCancelled() throws MPIException {
    return cancelled;
  }

  public void setCancelled(boolean flag) throws MPIException {
    cancelled = flag;
  }

  Status at(int requestIndex) {
    index = requestIndex;
    return this;
  }

  /** A count as an int, or {@code MPI.UNDEFINED} if it is too large. */
  static int narrow(long count) {
    return count == (int) count ? (int) count : MPI.UNDEFINED;
  }
}
