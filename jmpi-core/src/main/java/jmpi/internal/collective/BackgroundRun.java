package jmpi.internal.collective;

import java.util.List;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Compound;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Operation;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/** A run that no caller waits in: each transfer that ends moves it on. */
final class BackgroundRun extends Compound implements Operation.Listener {
  private final Engine engine;
  private final Execution execution;
  private @Nullable Operation pending;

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
    Failure failure = execution.end();
    if (failure == null) {
      engine.complete(this);
    } else {
      engine.fail(this, failure);
    }
  }
}
