package mpi;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import jmpi.Communicator;
import jmpi.Data;

/**
 * Objects in point-to-point calls. A receiver knows how many objects it takes but not their bytes,
 * so the message that it matches is an envelope: a header that names a second message with the
 * bytes, then one byte for each object. Probing, counting and truncation then work as for arrays.
 * It travels as booleans, the rarest type, so that the library refuses a receive of any other.
 */
final class ObjectEnvelopes {
  /** The mark, the sender's rank in the job, the tag of the second message and its length. */
  static final int HEADER_BYTES = 4 * Integer.BYTES;

  private static final int MARK = 0x6a4f626a;

  private final Communicator bodies;
  private final AtomicInteger tags = new AtomicInteger();

  /** Takes a communicator of the whole job that nothing else uses. */
  ObjectEnvelopes(Communicator bodies) {
    this.bodies = bodies;
  }

  /** Sends the objects' bytes to a member of a group, and gives the envelope that names them. */
  byte[] seal(Slice from, jmpi.Group group, int member) {
    int rankInJob = group.translate(member, bodies.group());
    byte[] body = Serialization.write(from.objects());
    int tag = tags.getAndIncrement() & Integer.MAX_VALUE;
    bodies.startSend(Data.of(body), rankInJob, tag).free();
    return ByteBuffer.wrap(blank(from))
        .putInt(MARK)
        .putInt(bodies.rank())
        .putInt(tag)
        .putInt(body.length)
        .array();
  }

  static Data view(byte[] envelope) {
    return Data.of(envelope).as(jmpi.Datatype.BOOLEAN, envelope.length);
  }

  /** Whether a probed message is an envelope, whose objects are sent before it. */
  boolean isOne(jmpi.Status message, jmpi.Group senders) {
    if (message.byteSize() < HEADER_BYTES || !message.elementType().equals(jmpi.Datatype.BOOLEAN)) {
      return false;
    }
    int rankInJob = senders.translate(message.source(), bodies.group());
    return bodies.tryProbe(rankInJob, Communicator.ANY_TAG).isPresent();
  }

  /** Room for the envelope of as many objects as a slice has. */
  static byte[] blank(Slice objects) {
    if (objects.count() < 0) {
      throw new MPIException("a negative count of objects: " + objects.count());
    }
    return new byte[HEADER_BYTES + objects.size()];
  }

  /** Receives the objects that an envelope names. */
  void open(byte[] envelope, long length, Slice into) {
    ByteBuffer header = ByteBuffer.wrap(envelope);
    if (length < HEADER_BYTES || header.getInt() != MARK) {
      throw new MPIException("a receive of MPI.OBJECT matched a message of primitives");
    }
    int source = header.getInt();
    int tag = header.getInt();
    byte[] body = new byte[header.getInt()];
    bodies.receive(Data.of(body), source, tag);
    into.store(Serialization.read(body, 0, body.length));
  }
}
