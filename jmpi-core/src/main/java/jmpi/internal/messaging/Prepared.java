package jmpi.internal.messaging;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import jmpi.MpiException.Kind;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.Status;

/** A persistent request: a way to start an operation, and the request of its latest run. */
public final class Prepared extends BaseRequest implements PersistentRequest {
  private final Supplier<? extends Request> starter;
  private OperationRequest latest;

  public Prepared(Scope scope, Supplier<? extends Request> starter) {
    this.starter = starter;
    this.latest = OperationRequest.completed(scope, MessageStatus.NONE);
    latest.finish();
  }

  @Override
  public OperationRequest run() {
    return latest;
  }

  @Override
  public void start() {
    if (latest.isActive()) {
      throw latest.scope.error(Kind.STATE, "a request was started again before it was awaited");
    }
    latest = (OperationRequest) starter.get();
  }

  @Override
  public Status await() {
    return latest.await();
  }

  @Override
  public boolean test() {
    return latest.test();
  }

  @Override
  public boolean isActive() {
    return latest.isActive();
  }

  @Override
  public void cancel() {
    latest.cancel();
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    return latest.toFuture();
  }

  @Override
  public void free() {
    latest.free();
  }
}
