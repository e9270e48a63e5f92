package mpjdev;

import mpi.MPI;
import mpjbuf.Buffer;

/**
 * A communicator's blocking calls for buffers. With their last argument MPJ Express keeps its own
 * collectives' messages apart; it has no effect here.
 */
public final class Comm {
  private final mpi.Comm comm;

  /** The calls of a communicator. */
  public Comm(mpi.Comm comm) {
    this.comm = comm;
  }

  /** This rank's number. */
  public int id() {
    return comm.Rank();
  }

  /** The number of ranks. */
  public int size() {
    return comm.Size();
  }

  /** Sends all that was written. */
  public void send(Buffer buffer, int dest, int tag, boolean pointToPoint) {
    comm.Send(buffer, 0, buffer.getSize(), MPI.PACKED, dest, tag);
  }

  /** Sends, and returns once the receive has started. */
  public void ssend(Buffer buffer, int dest, int tag, boolean pointToPoint) {
    comm.Ssend(buffer, 0, buffer.getSize(), MPI.PACKED, dest, tag);
  }

  /** Receives a message of any length. */
  public Status recv(Buffer buffer, int source, int tag, boolean pointToPoint) {
    return comm.Recv(buffer, 0, buffer.getCapacity(), MPI.PACKED, source, tag);
  }

  /** Returns once every rank has called it. */
  public void barrier() {
    ((mpi.Intracomm) comm).Barrier();
  }
}
