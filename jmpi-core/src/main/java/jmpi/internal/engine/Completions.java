package jmpi.internal.engine;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.engine.Operation.Listener;

/**
 * Marks operations done. Listeners run later, between frames, so that they never find a queue half
 * changed and never nest.
 */
final class Completions {
  private final ArrayDeque<Operation> unheard = new ArrayDeque<>();
  private boolean pending;

  void complete(Operation operation) {
    operation.done = true;
    if (operation.listener != null || operation.sleeper != null || operation.anyOf != null) {
      tell(operation);
    }
  }

  void fail(Operation operation, Failure failure) {
    operation.failure = failure;
    complete(operation);
  }

  void cancel(Operation operation) {
    operation.cancelled = true;
    complete(operation);
  }

  boolean hasListenersToRun() {
    return pending;
  }

  void runListeners() {
    for (Operation operation; (operation = unheard.poll()) != null; ) {
      Listener listener = operation.listener;
      if (listener != null) {
        listener.completed(operation);
      }
    }
    pending = false;
  }

  private void tell(Operation operation) {
    if (operation.listener != null) {
      unheard.add(operation);
      pending = true;
    }
    if (operation.anyOf != null) {
      complete(operation.anyOf);
    }
    LockSupport.unpark(operation.sleeper);
  }
}
