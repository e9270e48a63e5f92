package jmpi.internal.messaging;

import java.util.concurrent.atomic.AtomicBoolean;
import jmpi.Codec;
import jmpi.Data;
import jmpi.Message;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Probe;
import org.jspecify.annotations.Nullable;

/** A message that a probe took out of the queue; with no probe, the one from no rank. */
final class ClaimedMessage implements Message {
  private static final long MOST_OBJECT_BYTES = Integer.MAX_VALUE - 8;

  private final Scope scope;
  private final @Nullable Probe claim;
  private final AtomicBoolean received = new AtomicBoolean();

  ClaimedMessage(Scope scope, @Nullable Probe claim) {
    this.scope = scope;
    this.claim = claim;
  }

  static Status statusOf(@Nullable Probe probe) {
    return probe == null
        ? MessageStatus.FROM_NO_RANK
        : new MessageStatus(probe.source(), probe.tag(), probe.bytes(), 1, false);
  }

  @Override
  public Status status() {
    return statusOf(claim);
  }

  @Override
  public <T> T receive(Codec<T> codec) {
    Status status = status();
    if (claim == null || status.byteSize() > MOST_OBJECT_BYTES) {
      String why = claim == null ? "no rank sends none" : status + " is over 2 GiB";
      throw scope.error(Kind.TYPE, "cannot receive an object: " + why);
    }
    byte[] bytes = new byte[(int) status.byteSize()];
    receive(Data.of(bytes));
    try {
      return codec.decode(bytes);
    } catch (MpiException e) {
      throw new MpiException(e.kind(), scope + ": " + status + ": " + e.getMessage(), e);
    }
  }

  @Override
  public Status receive(Data into) {
    return scope.observes()
        ? ObservedMessages.receive(scope, this, into)
        : startReceive(into).await();
  }

  @Override
  public Request startReceive(Data into) {
    if (scope.observes()) {
      return ObservedMessages.startReceive(scope, this, into);
    }
    if (claim == null) {
      return OperationRequest.completed(scope, MessageStatus.FROM_NO_RANK);
    }
    scope.checkMemory((View) into, true, "receive");
    if (received.getAndSet(true)) {
      throw scope.error(Kind.STATE, "the claimed message of " + status() + " was already received");
    }
    ReceiveRequest request = new ReceiveRequest(scope, (View) into);
    Engine engine = scope.engine();
    engine.enter();
    try {
      engine.start(request.receive(), claim);
    } finally {
      engine.leave();
    }
    return request;
  }
}
