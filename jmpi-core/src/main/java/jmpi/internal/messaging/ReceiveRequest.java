package jmpi.internal.messaging;

import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Receive;

/** A receive's request. Memory of a confined arena is filled from a copy, by the waiting thread. */
final class ReceiveRequest extends OperationRequest {
  private final View into;
  private final View target;

  ReceiveRequest(Scope scope, View into) {
    super(scope, new Receive());
    this.into = into;
    this.target = into.isConfined() ? Staging.roomFor(into) : into;
    receive().into(target, 0, into.byteSize());
  }

  Receive receive() {
    return (Receive) operation;
  }

  @Override
  protected Status conclude() {
    Receive receive = receive();
    if (isConfined()) {
      target.copyTo(0, into, 0, receive.bytes());
    }
    return scope.statuses().of(receive, into.type().size());
  }

  @Override
  protected boolean isConfined() {
    return target != into;
  }
}
