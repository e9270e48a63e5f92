package jmpi.internal.collective;

import java.util.List;
import jmpi.MpiException.Kind;
import jmpi.Request;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Compound;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Operation;
import jmpi.internal.messaging.Abandonable;
import jmpi.internal.messaging.MessageStatus;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.StagedRequest;
import jmpi.internal.messaging.Watchers;
import org.jspecify.annotations.Nullable;

/** A run that no caller waits in: each transfer that ends moves it on. */
final class BackgroundRun extends Compound implements Operation.Listener, Abandonable {
  private final Engine engine;
  private final Execution execution;
  private final Watchers watchers;
  private @Nullable Operation pending;

  private BackgroundRun(Scope scope, Execution execution) {
    this.engine = scope.engine;
    this.watchers = scope.endpoint().closedRanks().watchers();
    this.execution = execution;
  }

  /** Starts a run. The caller owns the engine. */
  @SuppressWarnings("ReferenceEquality")
  static Request start(Scope scope, Execution execution, View in, View out, int tag) {
    View target = execution.reachableOutput(out);
    execution.begin(execution.reachableInput(in), target, tag);
    BackgroundRun run = new BackgroundRun(scope, execution);
    run.watchers.backgroundRuns++;
    run.proceed();
    if (target == out || !execution.writesOutput()) {
      return new OperationRequest(scope, run);
    }
    return new StagedRequest(
        scope,
        run,
        out,
        () -> {
          execution.writeBack(target, out);
          return MessageStatus.NONE;
        });
  }

  @Override
  public void completed(Operation transfer) {
    transfer.listen(null);
    proceed();
  }

  @Override
  public void abandon() {
    if (pending != null) {
      execution.fail(new Failure(Kind.STATE, "an exception has closed its set of requests"));
      engine.cancel(pending);
    }
  }

  @Override
  protected List<Operation> parts() {
    return pending == null ? List.of() : List.of(pending);
  }

  private void proceed() {
    pending = execution.advance();
    if (pending != null) {
      pending.listen(this);
      return;
    }
    watchers.backgroundRuns--;
    Failure failure = execution.end();
    if (failure == null) {
      engine.complete(this);
    } else {
      engine.fail(this, failure);
    }
  }
}
