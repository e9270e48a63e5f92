package jmpi.internal.observe;

import java.util.concurrent.CompletableFuture;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.messaging.BaseRequest;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Requests;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Shows the observers the calls on a request, for as long as it is active. */
public sealed class ObservedRequest extends BaseRequest permits ObservedPersistentRequest {
  final Observation observation;
  private final BaseRequest plain;

  ObservedRequest(Observation observation, Request plain) {
    this.observation = observation;
    this.plain = (BaseRequest) plain;
  }

  @Override
  public final OperationRequest run() {
    return plain.run();
  }

  @Override
  public final Requests several() {
    return observation.requests;
  }

  @Override
  public final Status await() {
    if (!isActive()) {
      return plain.await();
    }
    try (UserCall call = begin(Kind.AWAIT, "await")) {
      return call.returns(plain.await());
    }
  }

  @Override
  public final boolean test() {
    if (!isActive()) {
      return plain.test();
    }
    try (UserCall call = begin(Kind.POLL, "test")) {
      return call.returns(plain.test());
    }
  }

  @Override
  public final boolean isActive() {
    return plain.isActive();
  }

  @Override
  public final void cancel() {
    if (isActive()) {
      try (UserCall call = begin(Kind.CANCEL, "cancel")) {
        plain.cancel();
        call.returns();
      }
    }
  }

  @Override
  public final void free() {
    try (UserCall call = begin(Kind.HAND_OVER, "free")) {
      plain.free();
      call.returns();
    }
  }

  @Override
  public final CompletableFuture<Status> toFuture() {
    try (UserCall call = begin(Kind.HAND_OVER, "toFuture")) {
      return call.returns(plain.toFuture());
    }
  }

  private UserCall begin(Kind kind, String name) {
    return observation.call(run().scope, kind, Form.BLOCKING, name).on(this).begin();
  }
}
