package jmpi;

import java.util.Optional;
import jmpi.internal.codec.ObjectMessages;
import jmpi.internal.comm.PointToPointCalls;
import jmpi.internal.observe.ObservedCalls;
import org.jspecify.annotations.Nullable;

/**
 * Messages between two ranks. Tags are 0 or more. Two messages from one sender that match the same
 * receive arrive in the order sent. A call that needs a rank which has closed fails as {@link
 * MpiException.Kind#PEER_LOST}.
 */
public sealed interface PointToPoint extends PrimitiveMessages
    permits Comm, PointToPointCalls, ObservedCalls {
  /** {@code MPI_ANY_SOURCE}: as a source: whichever rank sends first. */
  int ANY_SOURCE = Integer.MIN_VALUE;

  /** {@code MPI_ANY_TAG}: as a tag to receive: any tag. */
  int ANY_TAG = Integer.MIN_VALUE;

  /**
   * {@code MPI_PROC_NULL}: as a peer: nobody, so that the call does nothing. Handy at the edge of a
   * grid.
   */
  int NO_RANK = Integer.MIN_VALUE + 1;

  /**
   * {@code MPI_Send}: sends, and returns when the data may be reused, which may be only once it is
   * received.
   */
  void send(Data data, int destination, int tag);

  /** Sends in one of MPI's modes, as {@code MPI_Ssend} and {@code MPI_Bsend} do. */
  void send(Data data, int destination, int tag, SendMode mode);

  /** Sends an object. */
  default <T extends @Nullable Object> void send(
      T value, Codec<T> codec, int destination, int tag) {
    send(Data.of(codec.encode(value)), destination, tag);
  }

  /** Receives an object. To learn its source or tag, {@link #claim} the message first. */
  default <T extends @Nullable Object> T receive(Codec<T> codec, int source, int tag) {
    return claim(source, tag).receive(codec);
  }

  /**
   * {@code MPI_Recv}: receives a message, which may be shorter than {@code into} but not longer.
   */
  Status receive(Data into, int source, int tag);

  /** {@code MPI_Sendrecv}: sends and receives at once, so that a ring of ranks cannot deadlock. */
  Status sendReceive(
      Data data, int destination, int sendTag, Data into, int source, int receiveTag);

  /** {@code MPI_Sendrecv_replace}: sends the data and receives into the same memory. */
  Status sendReceiveInPlace(Data data, int destination, int sendTag, int source, int receiveTag);

  /** {@code MPI_Isend}: starts a send. */
  Request startSend(Data data, int destination, int tag);

  /** Starts a send in one of MPI's modes, as {@code MPI_Issend} does. */
  Request startSend(Data data, int destination, int tag, SendMode mode);

  /** Starts to send an object, as it is now. */
  default <T extends @Nullable Object> Request startSend(
      T value, Codec<T> codec, int destination, int tag) {
    return startSend(Data.of(codec.encode(value)), destination, tag);
  }

  /** {@code MPI_Irecv}: starts a receive. */
  Request startReceive(Data into, int source, int tag);

  /**
   * {@code MPI_Irecv} of an object, whose message may have any length. The result's request tells
   * its source and tag.
   */
  default <T extends @Nullable Object> Pending<T> startReceive(
      Codec<T> codec, int source, int tag) {
    return ObjectMessages.startReceive((Comm) this, codec, source, tag);
  }

  /** Makes a persistent send in one of MPI's modes. */
  PersistentRequest prepareSend(Data data, int destination, int tag, SendMode mode);

  /** {@code MPI_Send_init}: makes a persistent send, to be started any number of times. */
  default PersistentRequest prepareSend(Data data, int destination, int tag) {
    return prepareSend(data, destination, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Recv_init}: makes a persistent receive, to be started any number of times. */
  PersistentRequest prepareReceive(Data into, int source, int tag);

  /** {@code MPI_Probe}: waits for a message, and describes it without receiving it. */
  Status probe(int source, int tag);

  /** {@code MPI_Iprobe}: describes a message if one is waiting. */
  Optional<Status> tryProbe(int source, int tag);

  /**
   * {@code MPI_Mprobe}: waits for a message and takes it out of matching, so that no other thread's
   * receive can get it.
   */
  Message claim(int source, int tag);

  /** {@code MPI_Improbe}: claims a message if one is waiting. */
  Optional<Message> tryClaim(int source, int tag);
}
