package jmpi.internal.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import jmpi.Data;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;

/** The checkers' own messages, in contexts beside a communicator's that no program can name. */
enum Lane {
  /** Ahead of each of the program's messages, with its tag: its number, length and types. */
  NOTES(0),
  /** Back to its sender, with its number as the tag, once a receive has taken it. */
  RECEIPTS(1),
  /** A sender's description of its call, after a receipt that asks for it. */
  ACCOUNTS(2),
  /** What ranks tell each other of their collectives. */
  COLLECTIVES(3);

  private static final int MOST_TEXT_BYTES = 4096;

  private final int offset;

  Lane(int offset) {
    this.offset = offset;
  }

  void send(Scope scope, int rank, int tag, Data data) {
    scope.send(context(scope), rank, tag, data, false);
  }

  /** Runs {@code then} once the message is here, or has failed to come. */
  Receive receive(Scope scope, int rank, int tag, Data into, Consumer<Receive> then) {
    Receive receive = scope.receive(context(scope), rank, tag, into);
    if (receive.done) {
      then.accept(receive);
    } else {
      receive.listen(_ -> then.accept(receive));
    }
    return receive;
  }

  void sendText(Scope scope, int rank, int tag, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    send(scope, rank, tag, Data.of(bytes, 0, Math.min(bytes.length, MOST_TEXT_BYTES)));
  }

  /** The text is empty if its sender is lost. */
  void receiveText(Scope scope, int rank, int tag, Consumer<String> then) {
    byte[] bytes = new byte[MOST_TEXT_BYTES];
    receive(
        scope,
        rank,
        tag,
        Data.of(bytes),
        done ->
            then.accept(done.failure == null ? new String(bytes, 0, (int) done.bytes, UTF_8) : ""));
  }

  long context(Scope scope) {
    return ~(scope.context + offset);
  }
}
