package mpi;

import java.nio.Buffer;
import java.util.Optional;
import jmpi.PointToPoint;
import org.jspecify.annotations.Nullable;

/** A probed message that no other receive can take. */
public final class Message {
  private jmpi.@Nullable Message claimed;
  private Comm owner = MPI.COMM_WORLD;

  /** A null message, until a probe finds one. */
  public Message() {}

  public boolean isNull() {
    return claimed == null;
  }

  /** Whether this came of probing {@code MPI.PROC_NULL}. */
  public boolean isNoProc() {
    return claimed != null && claimed.status().source() == PointToPoint.NO_RANK;
  }

  /** Waits for a message and claims it. */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return hold(comm.get(() -> comm.peers().claim(Comm.peer(source), Comm.tag(tag))), comm);
  }

  /** Claims a message if one is waiting, and otherwise gives null. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    Optional<jmpi.Message> found =
        comm.get(() -> comm.peers().tryClaim(Comm.peer(source), Comm.tag(tag)));
    return found.isEmpty() ? null : hold(found.get(), comm);
  }

  /** Receives the message. */
  public Status mRecv(Object buf, int count, Datatype type) throws MPIException {
    return imRecv(buf, count, type).waitStatus();
  }

  /** Starts to receive the message. */
  public Request imRecv(Buffer buf, int count, Datatype type) throws MPIException {
    return imRecv((Object) buf, count, type);
  }

  /** Starts to receive the message into an array. */
  public Request imRecv(Object buf, int count, Datatype type) throws MPIException {
    return owner.start(() -> take().startReceive(type.view(buf, count)));
  }

  private Status hold(jmpi.Message message, Comm comm) {
    claimed = message;
    owner = comm;
    return new Status(message.status());
  }

  private jmpi.Message take() throws MPIException {
    jmpi.Message message = claimed;
    if (message == null) {
      throw new MPIException(MPI.ERR_REQUEST, "the message is null: probe first, and receive once");
    }
    claimed = null;
    return message;
  }
}
