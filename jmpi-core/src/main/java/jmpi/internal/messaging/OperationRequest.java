package jmpi.internal.messaging;

import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import org.jspecify.annotations.Nullable;

/** A request for one run of an operation that has been started. */
public class OperationRequest implements Request {
  final Scope scope;
  final Operation operation;
  private boolean active = true;
  private Status status = MessageStatus.NONE;

  /** What an observer keeps from the start of this request to its end. */
  public @Nullable Object observersNote;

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

  /** The current run of any request. */
  public static OperationRequest of(Request request) {
    return request instanceof Prepared prepared ? prepared.latest() : (OperationRequest) request;
  }

  public final Operation operation() {
    return operation;
  }

  /** Runs once, on the thread that first sees the operation succeed, and gives its status. */
  protected Status conclude() {
    return status;
  }

  /** Whether {@link #conclude} writes to memory that only one thread may touch. */
  protected boolean isConfined() {
    return false;
  }

  @Override
  public final Status await() {
    if (active) {
      if (scope.observes()) {
        return ObservedRequests.await(this);
      }
      if (!operation.equals(Operation.DONE)) {
        awaitOperation();
      }
    }
    return finish();
  }

  @Override
  public final boolean test() {
    if (active) {
      if (scope.observes()) {
        return ObservedRequests.test(this);
      }
      if (!operation.equals(Operation.DONE) && !testOperation()) {
        return false;
      }
    }
    finish();
    return true;
  }

  private boolean testOperation() {
    Engine engine = scope.engine();
    engine.enter();
    try {
      return engine.test(operation);
    } finally {
      engine.leave();
    }
  }

  @Override
  public final boolean isActive() {
    return active;
  }

  @Override
  public final void cancel() {
    if (active && scope.observes()) {
      ObservedRequests.cancel(this);
    } else if (active) {
      Engine engine = scope.engine();
      engine.enter();
      try {
        engine.cancel(operation);
      } finally {
        engine.leave();
      }
    }
  }

  @Override
  public final CompletableFuture<Status> toFuture() {
    if (scope.observes()) {
      return ObservedRequests.toFuture(this);
    }
    if (active && isConfined()) {
      throw scope.error(Kind.BUFFER, "a future cannot write to memory of a confined arena");
    }
    CompletableFuture<Status> future = new CompletableFuture<>();
    Engine engine = scope.engine();
    engine.enter();
    try {
      if (active && !operation.isDone()) {
        engine.whenDone(operation, () -> settle(future, true));
      } else {
        settle(future, false);
      }
    } finally {
      engine.leave();
    }
    return future;
  }

  private void awaitOperation() {
    Engine engine = scope.engine();
    engine.enter();
    try {
      engine.await(operation);
    } finally {
      engine.leave();
    }
  }

  /** Ends a request whose operation is done. */
  final Status finish() {
    if (active) {
      try {
        if (operation.isCancelled()) {
          status = MessageStatus.CANCELLED;
        } else if (operation.failure() == null) {
          status = conclude();
        }
      } finally {
        // A future ends its request on another thread, which a caller may see without the lock.
        VarHandle.releaseFence();
        active = false;
      }
    }
    VarHandle.acquireFence();
    scope.check(operation);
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
