package jmpi.internal.collective;

import jmpi.Request;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;

/** A run that no caller waits in: each transfer that ends moves it on. */
final class BackgroundRun extends Operation implements Operation.Listener {
  private final Engine engine;
  private final Execution execution;

  private BackgroundRun(Engine engine, Execution execution) {
    this.engine = engine;
    this.execution = execution;
  }

  /** Starts a run. The caller owns the engine. */
  static Request start(Scope scope, Execution execution, View in, View out, int tag) {
    WriteBack writeBack = execution.begin(in, out, tag);
    BackgroundRun run = new BackgroundRun(scope.engine(), execution);
    run.proceed();
    if (writeBack == null) {
      return new OperationRequest(scope, run);
    }
    return new OperationRequest(scope, run) {
      @Override
      protected Status conclude() {
        writeBack.run();
        return super.conclude();
      }

      @Override
      protected boolean isConfined() {
        return true;
      }
    };
  }

  @Override
  public void completed(Operation transfer) {
    transfer.listen(null);
    proceed();
  }

  private void proceed() {
    Operation pending = execution.advance();
    if (pending != null) {
      pending.listen(this);
      return;
    }
    Failure failure = execution.end();
    if (failure == null) {
      engine.complete(this);
    } else {
      engine.fail(this, failure);
    }
  }
}
