package jmpi.internal.comm;

import java.util.function.Supplier;
import jmpi.Data;
import jmpi.MpiException.Kind;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Send;
import jmpi.internal.messaging.Scope;

/** The messages by which some ranks of a communicator agree on a new one, beside its own. */
record Negotiation(Scope scope, int tag) {
  void send(Data data, int rank) {
    scope.check(owning(() -> await(startSend(data, rank))));
  }

  /** Returns at once; the data must stay as it is. */
  void post(Data data, int rank) {
    owning(() -> startSend(data, rank));
  }

  void receive(Data into, int rank) {
    scope.check(owning(() -> await(scope.receive(scope.negotiationContext(), rank, tag, into))));
  }

  void swap(Data data, Data into, int rank) {
    Send send = owning(() -> startSend(data, rank));
    receive(into, rank);
    scope.check(owning(() -> await(send)));
  }

  private Send startSend(Data data, int rank) {
    return scope.send(scope.negotiationContext(), rank, tag, data, false);
  }

  private Operation await(Operation operation) {
    scope.engine.await(operation);
    return operation;
  }

  private <T> T owning(Supplier<T> action) {
    if (tag < 0) {
      throw scope.error(
          Kind.TAG, "cannot make a communicator with tag " + tag + ": a tag is 0 or more");
    }
    scope.engine.enter();
    try {
      return action.get();
    } finally {
      scope.engine.leave();
    }
  }
}
