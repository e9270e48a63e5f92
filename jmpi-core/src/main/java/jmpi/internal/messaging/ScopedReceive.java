package jmpi.internal.messaging;

import jmpi.Datatype;
import jmpi.MpiException.Kind;
import jmpi.Status;
import jmpi.internal.datatype.PrimitiveArrays;
import jmpi.internal.datatype.TypeCode;
import jmpi.internal.datatype.TypeSignature;
import jmpi.internal.datatype.UnsizedArray;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Payload;
import jmpi.internal.kernel.Receive;
import org.jspecify.annotations.Nullable;

/** A receive that names its sender by rank, and takes only a message of its own element type. */
public final class ScopedReceive extends Receive {
  final Scope scope;

  /** As asked for, so perhaps any. */
  int source;

  Datatype type = Datatype.BYTE;

  /** The last {@link #status}, and what it was of. No envelope is negative. */
  private Status status = MessageStatus.NONE;

  private long envelopeOfStatus = -1;
  private long bytesOfStatus;
  private boolean freed;

  public ScopedReceive(Scope scope) {
    this.scope = scope;
  }

  /** Makes it a receive of the program's. */
  @SuppressWarnings("ReferenceEquality") // Datatypes have no other.
  public ScopedReceive of(View view, int rank, int tag) {
    source = rank;
    if (type != view.type) {
      type = view.type;
      envelopeOfStatus = -1;
    }
    int peer = rank >= 0 ? scope.peers[rank] : Envelope.ANY;
    set(scope.context, peer, tag, view.typeCode, view, 0, view.byteSize);
    return this;
  }

  /** Makes it a receive of the library's own bytes. */
  ScopedReceive of(long context, int rank, int tag, Payload target, long room) {
    source = rank;
    set(context, rank >= 0 ? scope.peers[rank] : Envelope.ANY, tag, TypeCode.ANY, target, 0, room);
    return this;
  }

  /** The rank whose message it has matched. */
  public int source() {
    return source >= 0 ? source : scope.rankOf(Envelope.peer(envelope));
  }

  /** Of the message that it has received. */
  public Status status() {
    if (envelope != envelopeOfStatus || bytes != bytesOfStatus) {
      status = MessageStatus.of(this);
      envelopeOfStatus = envelope;
      bytesOfStatus = bytes;
    }
    return status;
  }

  public int tag() {
    return Envelope.tag(envelope);
  }

  /** Notes that no call will throw its refusal, which must then fail the job at its end. */
  void free() {
    freed = true;
    keepIfUnheard(refusal);
  }

  private void keepIfUnheard(@Nullable Failure refused) {
    if (freed && refused != null) {
      scope.endpoint().unheardRefusal = scope.error(refused).getMessage();
    }
  }

  @Override
  protected @Nullable Failure judge() {
    Failure refused = objection();
    keepIfUnheard(refused);
    return refused;
  }

  private @Nullable Failure objection() {
    if (bytes > 0 && !TypeCode.suits(signature, bytes, type)) {
      return refusal(
          Kind.TYPE,
          "holds %s, but is received as %s"
              .formatted(TypeCode.describe(signature), TypeSignature.describe(type)));
    }
    if (into.memory.array instanceof UnsizedArray<?> buffer && !allocate(buffer)) {
      return refusal(Kind.BUFFER, "has %d bytes, for which no array can be made".formatted(bytes));
    }
    if (bytes > capacity) {
      return refusal(
          Kind.TRUNCATED,
          "has %d bytes, but the receive buffer holds %d".formatted(bytes, capacity));
    }
    // Bytes may fill any start of a mixed type: MPI_Get_elements is defined to tell of that.
    if (type.primitive().isPresent() && type.primitivesIn(bytes) < 0) {
      return refusal(
          Kind.TYPE,
          "has %d bytes, and so ends inside an element of %s"
              .formatted(bytes, TypeSignature.describe(type)));
    }
    return null;
  }

  private boolean allocate(UnsizedArray<?> buffer) {
    long length = Math.ceilDiv(bytes, type.size());
    if (length > PrimitiveArrays.MOST_LENGTH) {
      return false;
    }
    try {
      into = buffer.allocate((int) length);
    } catch (OutOfMemoryError e) {
      // Thrown on, it would stop the engine.
      return false;
    }
    capacity = into.byteSize;
    return true;
  }

  private Failure refusal(Kind kind, String problem) {
    return new Failure(
        kind, "the message from rank " + source() + " with tag " + tag() + " " + problem);
  }
}
