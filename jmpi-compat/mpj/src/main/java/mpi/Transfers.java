package mpi;

import java.lang.reflect.Array;
import java.util.Optional;
import java.util.function.Function;
import jmpi.Data;
import jmpi.Message;
import jmpi.PointToPoint;
import jmpi.SendMode;
import mpi.Request.Transfer;
import mpjbuf.Buffer;

/** Turns mpiJava's sends and receives into the library's, on a communicator with these peers. */
record Transfers(PointToPoint peers, jmpi.Group peerGroup) {
  /** MPJ Express's eager limit. Programs in which all ranks send first rely on it. */
  private static final int NEVER_WAITS_BYTES = 128 << 10;

  /** Where a message goes, and what makes its status once it is there. */
  private record Landing(Data data, Function<jmpi.Status, Status> finish) {}

  void send(Slice from, int destination, int tag) {
    Data data = outgoing(from, destination);
    SendMode mode = data.byteSize() <= NEVER_WAITS_BYTES ? SendMode.BUFFERED : SendMode.STANDARD;
    peers.send(data, peer(destination), tag, mode);
  }

  /** A buffered send copies by itself; for any other mode the copy is made here. */
  Transfer startSend(Slice from, int destination, int tag, SendMode mode) {
    Data data = outgoing(from, destination);
    if (mode != SendMode.BUFFERED && !from.holdsObjects()) {
      Data copy = roomFor(data, from.type());
      data.copyTo(copy);
      data = copy;
    }
    jmpi.Request request = peers.startSend(data, peer(destination), tag, mode);
    return new Transfer(request, status -> Status.of(status, MPI.BYTE), false);
  }

  Status receive(Slice into, int source, int tag) {
    if (into.array() instanceof Buffer && source != MPI.PROC_NULL) {
      // A buffer grows to any message, since nobody can tell how long objects will be.
      Message message = peers.claim(peer(source), tag(tag));
      Landing landing = landing(into.block(0, Math.toIntExact(message.status().byteSize())));
      return landing.finish.apply(message.receive(landing.data));
    }
    Landing landing = landing(into);
    return landing.finish.apply(peers.receive(landing.data, peer(source), tag(tag)));
  }

  /** The array is written only in the wait, so programs may still send from it until then. */
  Transfer startReceive(Slice into, int source, int tag) {
    Landing landing = landing(into);
    if (into.holdsObjects()) {
      return new Transfer(
          peers.startReceive(landing.data, peer(source), tag(tag)), landing.finish, true);
    }
    Data room = roomFor(landing.data, into.type());
    return new Transfer(
        peers.startReceive(room, peer(source), tag(tag)),
        status -> {
          room.as(jmpi.Datatype.BYTE, status.byteSize()).copyTo(landing.data);
          return landing.finish.apply(status);
        },
        true);
  }

  Status probe(int source, int tag) {
    return probed(peers.probe(peer(source), tag(tag)));
  }

  Optional<Status> tryProbe(int source, int tag) {
    return peers.tryProbe(peer(source), tag(tag)).map(this::probed);
  }

  /** Counts a message in the type that it was sent as. */
  private Status probed(jmpi.Status message) {
    boolean objects = MPI.envelopes().isOne(message, peerGroup);
    return Status.of(
        message, objects ? MPI.OBJECT : Datatype.single(Base.of(message.elementType())));
  }

  /** Room for a copy, as the original's primitives, so that the library can compare types. */
  private static Data roomFor(Data original, Datatype type) {
    Datatype element = Datatype.single(type.base);
    int length = Math.toIntExact(original.byteSize() / element.base.bytes());
    Object array = Array.newInstance(element.base.arrayType.getComponentType(), length);
    return new Slice(array, 0, length, element).data();
  }

  private Data outgoing(Slice from, int destination) {
    if (destination == MPI.PROC_NULL) {
      return Data.empty();
    }
    if (from.holdsObjects()) {
      return ObjectEnvelopes.view(MPI.envelopes().seal(from, peerGroup, destination));
    }
    // MPJ Express sends all that was packed, whatever the count.
    return from.array() instanceof Buffer packed
        ? Data.of(packed.getDynamicBuffer(), 0, packed.getSize())
        : from.data();
  }

  private static Landing landing(Slice into) {
    if (into.holdsObjects()) {
      byte[] envelope = ObjectEnvelopes.blank(into);
      return new Landing(
          ObjectEnvelopes.view(envelope),
          status -> {
            if (status.source() >= 0 && !status.isCancelled()) {
              MPI.envelopes().open(envelope, status.byteSize(), into);
            }
            return Status.of(status, into.type());
          });
    }
    if (into.array() instanceof Buffer packed) {
      return new Landing(
          Data.of(Packing.withRoom(packed, into.count())),
          status -> {
            packed.setSize((int) status.byteSize());
            return Status.of(status, into.type());
          });
    }
    return new Landing(into.data(), status -> Status.of(status, into.type()));
  }

  private static int peer(int rank) {
    return switch (rank) {
      case MPI.ANY_SOURCE -> PointToPoint.ANY_SOURCE;
      case MPI.PROC_NULL -> PointToPoint.NO_RANK;
      default -> rank;
    };
  }

  private static int tag(int tag) {
    return tag == MPI.ANY_TAG ? PointToPoint.ANY_TAG : tag;
  }
}
