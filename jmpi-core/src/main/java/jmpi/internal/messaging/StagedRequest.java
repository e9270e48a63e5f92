package jmpi.internal.messaging;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import jmpi.MpiException.Kind;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Operation;

/**
 * A request whose result is meant for a confined arena. The engine fills a copy, and only the
 * arena's own thread can end the request, by writing that back.
 */
public final class StagedRequest extends OperationRequest {
  private final View into;
  private final Supplier<Status> writeBack;

  public StagedRequest(Scope scope, Operation operation, View into, Supplier<Status> writeBack) {
    super(scope, operation);
    this.into = into;
    this.writeBack = writeBack;
  }

  /** A request for any view, with its receive set up but not posted. */
  public static OperationRequest toReceive(Scope scope, View into, int source, int tag) {
    if (!into.isConfined()) {
      return new OperationRequest(scope, new ScopedReceive(scope).of(into, source, tag));
    }
    View copy = Staging.roomFor(into);
    ScopedReceive receive = new ScopedReceive(scope).of(copy, source, tag);
    return new StagedRequest(
        scope,
        receive,
        into,
        () -> {
          copy.copyTo(0, into, 0, receive.bytes);
          return MessageStatus.of(receive);
        });
  }

  @Override
  protected Status conclude() {
    if (!into.memory().isAccessibleBy(Thread.currentThread())) {
      throw scope.error(
          Kind.BUFFER, "only the thread of a confined arena can end a request that writes to it");
    }
    scope.checkMemory(into, true, "a request");
    return writeBack.get();
  }

  @Override
  public void free() {
    checkNeedsNoCaller("a request that is freed");
  }

  @Override
  public CompletableFuture<Status> toFuture() {
    checkNeedsNoCaller("a future");
    return super.toFuture();
  }

  private void checkNeedsNoCaller(String who) {
    if (active) {
      throw scope.error(Kind.BUFFER, who + " cannot write to memory of a confined arena");
    }
  }
}
