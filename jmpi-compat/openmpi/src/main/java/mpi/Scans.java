package mpi;

import java.nio.Buffer;
import jmpi.Data;
import jmpi.MpiException;

/** {@link Intracomm}'s prefix reductions. */
abstract class Scans extends Comm {
  Scans() {}

  /** Combines the elements of all ranks up to and including this one. */
  public void scan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      collectives().scan(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code scan}. */
  public Request iScan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () -> later().scan(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type)));
  }

  /** The same in place. */
  public void scan(Object buf, int count, Datatype type, Op op) throws MPIException {
    try {
      Data data = type.view(buf, count);
      collectives().scan(data, data, op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code scan}. */
  public Request iScan(Object buf, int count, Datatype type, Op op) throws MPIException {
    return start(
        () -> {
          Data data = type.view(buf, count);
          return later().scan(data, data, op.on(type));
        });
  }

  /** Combines the elements of all ranks below this one. */
  public void exScan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      collectives()
          .exclusiveScan(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code exScan}. */
  public Request iExScan(Object sendbuf, Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(
        () ->
            later()
                .exclusiveScan(type.view(sendbuf, count), type.view(recvbuf, count), op.on(type)));
  }

  /** The same in place. */
  public void exScan(Object buf, int count, Datatype type, Op op) throws MPIException {
    try {
      Data data = type.view(buf, count);
      collectives().exclusiveScan(data, data, op.on(type));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts {@code exScan}. */
  public Request iExScan(Object buf, int count, Datatype type, Op op) throws MPIException {
    return start(
        () -> {
          Data data = type.view(buf, count);
          return later().exclusiveScan(data, data, op.on(type));
        });
  }

  public Request iScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, recvbuf, count, type, op);
  }

  public Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  public Request iExScan(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, recvbuf, count, type, op);
  }

  public Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }
}
