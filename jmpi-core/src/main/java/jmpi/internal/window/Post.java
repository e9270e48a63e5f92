package jmpi.internal.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import jmpi.Data;
import jmpi.Datatype;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Payload;
import jmpi.internal.kernel.Send;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.ScopedReceive;
import jmpi.internal.reduction.Predefined;

/** A window's messages, in a context of its own. The caller owns the engine. */
final class Post {
  /** To a server. */
  static final int CALL = 0;

  /** From a server, in the order of the calls. */
  static final int ANSWER = 1;

  /** From a server, when a lock is free. */
  static final int GRANT = 2;

  static final int POSTED = 3;
  static final int COMPLETED = 4;

  private final Scope scope;

  Post(Scope scope) {
    this.scope = scope;
  }

  /** Runs a listener when an operation is done, or now if it already is. */
  static void then(Operation operation, Consumer<Operation> listener) {
    if (operation.done) {
      listener.accept(operation);
    } else {
      operation.listen(listener::accept);
    }
  }

  Send send(int rank, int tag, View data) {
    return scope.send(scope.context, rank, tag, data, false);
  }

  Send call(int rank, Call.Verb verb) {
    return send(rank, CALL, (View) Data.of(Call.of(verb).encode()));
  }

  /** A call whose payload is a text. */
  void tell(int rank, Call.Verb verb, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    Data head = Data.of(new Call(verb, 0, bytes.length, Predefined.NO_OP, Datatype.BYTE).encode());
    send(rank, CALL, bytes.length == 0 ? (View) head : View.concatenate(head, Data.of(bytes)));
  }

  /** Accesses come in bursts, so this may wait a moment for the next. */
  Send call(int rank, Call call, View payload) {
    View head = (View) Data.of(call.encode());
    View whole = payload.byteSize == 0 ? head : View.concatenate(head, payload);
    return scope.send(scope.context, rank, CALL, whole, true);
  }

  ScopedReceive receive(int rank, int tag, Payload into, long room) {
    return scope.receive(scope.context, rank, tag, into, room);
  }
}
