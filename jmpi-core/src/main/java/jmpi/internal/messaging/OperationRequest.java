package jmpi.internal.messaging;

import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import jmpi.Status;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Operation;

/** A request for one run of an operation that has been started. */
public class OperationRequest extends BaseRequest {
  public final Scope scope;
  public final Operation operation;
  boolean active = true;
  private Status status = MessageStatus.NONE;

  public OperationRequest(Scope scope, Operation operation) {
    this.scope = scope;
    this.operation = operation;
  }

  /** A request whose work is already done, though nobody has seen that yet. */
  public static OperationRequest completed(Scope scope, Status status) {
    OperationRequest request = new OperationRequest(scope, Operation.DONE);
    request.status = status;
    return request;
  }

  @Override
  public final OperationRequest run() {
    return this;
  }

  /**
   * Gives the status, on the thread that first sees the operation succeed. If it throws, the
   * request stays active.
   */
  protected Status conclude() {
    return operation instanceof ScopedReceive receive ? MessageStatus.of(receive) : status;
  }

  @Override
  public final Status await() {
    if (needsEngine()) {
      Engine engine = scope.engine;
      engine.enter();
      try {
        engine.await(operation);
      } finally {
        engine.leave();
      }
    }
    return finish();
  }

  @Override
  public final boolean test() {
    if (needsEngine()) {
      Engine engine = scope.engine;
      engine.enter();
      try {
        if (!engine.test(operation)) {
          return false;
        }
      } finally {
        engine.leave();
      }
    }
    finish();
    return true;
  }

  @Override
  public final boolean isActive() {
    return active;
  }

  @Override
  public final void cancel() {
    if (needsEngine()) {
      Engine engine = scope.engine;
      engine.enter();
      try {
        engine.cancel(operation);
      } finally {
        engine.leave();
      }
    }
  }

  @Override
  public void free() {
    // The engine holds the operation for as long as it runs.
    if (active && operation instanceof ScopedReceive receive) {
      scope.engine.enter();
      try {
        receive.free();
      } finally {
        scope.engine.leave();
      }
    }
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    CompletableFuture<Status> future = new CompletableFuture<>();
    Engine engine = scope.engine;
    engine.enter();
    try {
      if (active && !operation.done) {
        engine.whenDone(operation, () -> settle(future, true));
      } else {
        settle(future, false);
      }
    } finally {
      engine.leave();
    }
    return future;
  }

  /** Whether another thread may be working on the operation, so that only the owner may look. */
  @SuppressWarnings("ReferenceEquality")
  final boolean needsEngine() {
    return active && operation != Operation.DONE;
  }

  /** Ends a request whose operation is done. */
  final Status finish() {
    if (active) {
      if (operation.cancelled) {
        status = MessageStatus.CANCELLED;
      } else if (operation.failure == null) {
        status = conclude();
      }
      // A future ends its request on another thread, which a caller may see without the lock.
      VarHandle.releaseFence();
      active = false;
    } else {
      VarHandle.acquireFence();
    }
    if (operation.failure != null) {
      throw scope.error(operation.failure);
    }
    return status;
  }

  /** What depends on a future runs on a thread of its own, since it may call the library. */
  private void settle(CompletableFuture<Status> future, boolean hasDependents) {
    Runnable completion;
    try {
      Status result = finish();
      completion = () -> future.complete(result);
    } catch (RuntimeException e) {
      completion = () -> future.completeExceptionally(e);
    }
    if (hasDependents) {
      Thread.startVirtualThread(completion);
    } else {
      completion.run();
    }
  }
}
