package mpi;

import jmpi.Data;
import jmpi.MpiException;
import jmpi.SendMode;
import org.jspecify.annotations.Nullable;

/**
 * {@link Comm}'s calls between two ranks. The most frequent spell out their error handling, to make
 * no lambda.
 */
abstract class PointToPointCalls extends CommState {
  PointToPointCalls() {}

  /** Sends, and returns when the buffer may be reused. */
  public void send(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
    try {
      peers().send(type.view(buf, count), peer(dest), tag);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Receives a message of up to {@code count} elements. */
  public Status recv(Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Status(peers().receive(type.view(buf, count), peer(source), tag(tag)));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Sends and receives at once. One array may be both buffers, since Open MPI copies arrays. */
  @SuppressWarnings("ReferenceEquality")
  public Status sendRecv(
      Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try {
      Data sent = sendtype.view(sendbuf, sendcount);
      if (sendbuf == recvbuf) {
        sent = copyOf(sent);
      }
      Data into = recvtype.view(recvbuf, recvcount);
      return new Status(
          peers().sendReceive(sent, peer(dest), sendtag, into, peer(source), tag(recvtag)));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Sends, and receives into the same buffer. */
  public Status sendRecvReplace(
      Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
      throws MPIException {
    try {
      return new Status(
          peers()
              .sendReceiveInPlace(
                  type.view(buf, count), peer(dest), sendtag, peer(source), tag(recvtag)));
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts a send. */
  public Request iSend(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return new Request(peers().startSend(type.view(buf, count), peer(dest), tag), this);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Starts a receive. */
  public Request iRecv(Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      return new Request(peers().startReceive(type.view(buf, count), peer(source), tag(tag)), this);
    } catch (MpiException e) {
      throw failed(e);
    }
  }

  /** Sets up a send to be started again and again. */
  public Prequest sendInit(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepare(buf, count, type, dest, tag, SendMode.STANDARD);
  }

  /** Sets up a receive to be started again and again. */
  public Prequest recvInit(Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        get(() -> peers().prepareReceive(type.view(buf, count), peer(source), tag(tag))), this);
  }

  /** Sends in buffered mode. */
  public void bSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
    run(() -> peers().send(type.view(buf, count), peer(dest), tag, SendMode.BUFFERED));
  }

  /** Starts a buffered send. */
  public Request ibSend(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(
        () -> peers().startSend(type.view(buf, count), peer(dest), tag, SendMode.BUFFERED));
  }

  /** Sets up a buffered send. */
  public Prequest bSendInit(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepare(buf, count, type, dest, tag, SendMode.BUFFERED);
  }

  /** Sends in synchronous mode. */
  public void sSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
    run(() -> peers().send(type.view(buf, count), peer(dest), tag, SendMode.SYNCHRONOUS));
  }

  /** Starts a synchronous send. */
  public Request isSend(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(
        () -> peers().startSend(type.view(buf, count), peer(dest), tag, SendMode.SYNCHRONOUS));
  }

  /** Sets up a synchronous send. */
  public Prequest sSendInit(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepare(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
  }

  /** Sends in ready mode. */
  public void rSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
    run(() -> peers().send(type.view(buf, count), peer(dest), tag, SendMode.READY));
  }

  /** Starts a ready send. */
  public Request irSend(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return start(() -> peers().startSend(type.view(buf, count), peer(dest), tag, SendMode.READY));
  }

  /** Sets up a ready send. */
  public Prequest rSendInit(Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return prepare(buf, count, type, dest, tag, SendMode.READY);
  }

  /** Waits for a message, and describes it. */
  public Status probe(int source, int tag) throws MPIException {
    return new Status(get(() -> peers().probe(peer(source), tag(tag))));
  }

  /** Describes a message if one is waiting, and otherwise gives null. */
  public @Nullable Status iProbe(int source, int tag) throws MPIException {
    return get(() -> peers().tryProbe(peer(source), tag(tag))).map(Status::new).orElse(null);
  }

  /** Packs elements at a position, and gives the position after them. */
  public int pack(Object buf, int count, Datatype type, byte[] packed, int position)
      throws MPIException {
    return get(() -> (int) type.view(buf, count).pack(Data.of(packed), position));
  }

  /** Unpacks elements from a position, and gives the position after them. */
  public int unpack(byte[] packed, int position, Object buf, int count, Datatype type)
      throws MPIException {
    return get(() -> (int) type.view(buf, count).unpack(Data.of(packed), position));
  }

  /** The bytes that packing takes. */
  public int packSize(int count, Datatype type) throws MPIException {
    return get(() -> Status.narrow(count * type.layout().size()));
  }

  private static Data copyOf(Data data) {
    Data copy = Data.of(new byte[Math.toIntExact(data.byteSize())]);
    data.copyTo(copy);
    jmpi.Datatype primitive = data.type().primitive().orElse(jmpi.Datatype.BYTE);
    return copy.as(primitive, copy.byteSize() / primitive.size());
  }

  private Prequest prepare(Object buf, int count, Datatype type, int dest, int tag, SendMode mode)
      throws MPIException {
    return new Prequest(
        get(() -> peers().prepareSend(type.view(buf, count), peer(dest), tag, mode)), this);
  }
}
