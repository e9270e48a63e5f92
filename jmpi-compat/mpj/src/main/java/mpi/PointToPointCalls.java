package mpi;

import static mpi.MPIException.get;
import static mpi.MPIException.run;

import jmpi.SendMode;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/** {@link Comm}'s calls between two ranks. */
abstract class PointToPointCalls {
  PointToPointCalls() {}

  abstract Transfers transfers();

  /** Sends. A message of up to 128 KiB, or of objects, never waits for its receive. */
  public void Send(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    run(() -> transfers().send(new Slice(buf, offset, count, type), dest, tag));
  }

  /** Sends a copy, and returns at once. No buffer needs to be attached. */
  public void Bsend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    Isend(buf, offset, count, type, dest, tag).Wait();
  }

  /** Sends, and returns once the receive has started. */
  public void Ssend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    Issend(buf, offset, count, type, dest, tag).Wait();
  }

  /** The same as {@link #Send}. */
  public void Rsend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    Send(buf, offset, count, type, dest, tag);
  }

  /** Receives a message of up to {@code count} elements. */
  public Status Recv(Object buf, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return get(() -> transfers().receive(new Slice(buf, offset, count, type), source, tag));
  }

  /** Starts to send a copy, which arrives even if nobody waits for the request. */
  public Request Isend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(Send_init(buf, offset, count, type, dest, tag));
  }

  /** The same as {@link #Isend}. */
  public Request Ibsend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return Isend(buf, offset, count, type, dest, tag);
  }

  /** The same as {@link #Isend}. */
  public Request Irsend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return Isend(buf, offset, count, type, dest, tag);
  }

  /** Starts to send a copy. The request is complete once the receive has started. */
  public Request Issend(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return started(Ssend_init(buf, offset, count, type, dest, tag));
  }

  /** Starts a receive. */
  public Request Irecv(Object buf, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return started(Recv_init(buf, offset, count, type, source, tag));
  }

  /** Sets up an {@link #Isend} to be started again and again. */
  public Prequest Send_init(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        () ->
            transfers()
                .startSend(new Slice(buf, offset, count, type), dest, tag, SendMode.BUFFERED));
  }

  /** The same as {@link #Send_init}. */
  public Prequest Bsend_init(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return Send_init(buf, offset, count, type, dest, tag);
  }

  /** The same as {@link #Send_init}. */
  public Prequest Rsend_init(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return Send_init(buf, offset, count, type, dest, tag);
  }

  /** Sets up an {@link #Issend} to be started again and again. */
  public Prequest Ssend_init(Object buf, int offset, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return new Prequest(
        () ->
            transfers()
                .startSend(new Slice(buf, offset, count, type), dest, tag, SendMode.SYNCHRONOUS));
  }

  /** Sets up an {@link #Irecv} to be started again and again. */
  public Prequest Recv_init(Object buf, int offset, int count, Datatype type, int source, int tag)
      throws MPIException {
    return new Prequest(
        () -> transfers().startReceive(new Slice(buf, offset, count, type), source, tag));
  }

  /** Sends and receives at once. The buffers may overlap. */
  public Status Sendrecv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    Bsend(sendbuf, sendoffset, sendcount, sendtype, dest, sendtag);
    return Recv(recvbuf, recvoffset, recvcount, recvtype, source, recvtag);
  }

  /** Sends, and receives into the same buffer. */
  public Status Sendrecv_replace(
      Object buf,
      int offset,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    Bsend(buf, offset, count, type, dest, sendtag);
    return Recv(buf, offset, count, type, source, recvtag);
  }

  /** Waits for a message, and describes it. */
  public Status Probe(int source, int tag) throws MPIException {
    return get(() -> transfers().probe(source, tag));
  }

  /** Describes a message if one is waiting, and otherwise gives null. */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    return get(() -> transfers().tryProbe(source, tag)).orElse(null);
  }

  /** The bytes that packing takes. Those of objects are unknown, and count as 0. */
  public int Pack_size(int count, Datatype type) throws MPIException {
    return Math.multiplyExact(count, type.getByteSize());
  }

  /** Packs elements at a position, and gives the position after them. */
  public int Pack(Object buf, int offset, int count, Datatype type, Buffer packed, int position)
      throws MPIException {
    return get(() -> Packing.pack(new Slice(buf, offset, count, type), packed, position));
  }

  /** Packs elements at a position, and gives the position after them. */
  public int Pack(Object buf, int offset, int count, Datatype type, byte[] packed, int position)
      throws MPIException {
    return get(() -> Packing.pack(new Slice(buf, offset, count, type), packed, position));
  }

  /** Unpacks elements from a position, and gives the position after them. */
  public int Unpack(Buffer packed, int position, Object buf, int offset, int count, Datatype type)
      throws MPIException {
    if (packed.holdsSections()) {
      throw new MPIException(
          "the buffer was written in sections, so read them; Unpack undoes Pack");
    }
    return Unpack(packed.getDynamicBuffer(), position, buf, offset, count, type);
  }

  /** Unpacks elements from a position, and gives the position after them. */
  public int Unpack(byte[] packed, int position, Object buf, int offset, int count, Datatype type)
      throws MPIException {
    return get(() -> Packing.unpack(packed, position, new Slice(buf, offset, count, type)));
  }

  private static Request started(Prequest request) {
    request.Start();
    return new Request(request.transfer);
  }
}
