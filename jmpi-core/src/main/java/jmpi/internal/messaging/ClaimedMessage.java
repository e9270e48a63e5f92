package jmpi.internal.messaging;

import java.util.concurrent.atomic.AtomicBoolean;
import jmpi.Codec;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.Message;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.datatype.Primitive;
import jmpi.internal.datatype.PrimitiveArrays;
import jmpi.internal.datatype.TypeCode;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Probe;
import jmpi.internal.kernel.Receive;
import org.jspecify.annotations.Nullable;

/** A message that a probe took out of the queue; with no probe, the one from no rank. */
public final class ClaimedMessage implements Message {
  private final Scope scope;
  private final @Nullable Probe claim;
  private final AtomicBoolean received = new AtomicBoolean();

  public ClaimedMessage(Scope scope, @Nullable Probe claim) {
    this.scope = scope;
    this.claim = claim;
  }

  public static Status statusOf(Scope scope, @Nullable Probe probe) {
    if (probe == null) {
      return MessageStatus.FROM_NO_RANK;
    }
    int source = scope.rankOf(Envelope.peer(probe.envelope));
    return new MessageStatus(
        source,
        Envelope.tag(probe.envelope),
        probe.bytes,
        Datatype.BYTE,
        primitiveOf(probe),
        false);
  }

  private static Datatype primitiveOf(Probe probe) {
    for (Primitive primitive : Primitive.values()) {
      // Bytes on either side suit anything, and so tell nothing.
      if (probe.signature != TypeCode.ANY
          && primitive != Primitive.BYTE
          && TypeCode.suits(probe.signature, probe.bytes, primitive)) {
        return primitive;
      }
    }
    return Datatype.BYTE;
  }

  @Override
  public Status status() {
    return statusOf(scope, claim);
  }

  @Override
  public <T extends @Nullable Object> T receive(Codec<T> codec) {
    return decode(codec, this);
  }

  /** Receives the message as an object, through itself or through its decorator. */
  public <T extends @Nullable Object> T decode(Codec<T> codec, Message through) {
    Status status = status();
    if (claim == null || status.byteSize() > PrimitiveArrays.MOST_LENGTH) {
      String why = claim == null ? "no rank sends none" : status + " is over 2 GiB";
      throw scope.error(Kind.TYPE, "cannot receive an object: " + why);
    }
    byte[] bytes = new byte[(int) status.byteSize()];
    through.receive(Data.of(bytes));
    return decode(scope, status, codec, bytes);
  }

  /** Decodes a message, and names it if that fails. */
  public static <T extends @Nullable Object> T decode(
      Scope scope, Status status, Codec<T> codec, byte[] bytes) {
    try {
      return codec.decode(bytes);
    } catch (MpiException e) {
      throw new MpiException(e.kind(), scope + ": " + status + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Request startReceive(Data into) {
    if (claim == null) {
      return OperationRequest.completed(scope, MessageStatus.FROM_NO_RANK);
    }
    scope.checkMemory((View) into, true, "receive");
    Status status = status();
    if (received.getAndSet(true)) {
      throw scope.error(Kind.STATE, "the claimed message of " + status + " was already received");
    }
    OperationRequest request =
        StagedRequest.toReceive(scope, (View) into, status.source(), status.tag());
    Engine engine = scope.engine;
    engine.enter();
    try {
      engine.matcher.receiveClaimed(claim, (Receive) request.operation);
    } finally {
      engine.leave();
    }
    return request;
  }
}
