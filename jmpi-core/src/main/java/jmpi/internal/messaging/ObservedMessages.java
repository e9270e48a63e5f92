package jmpi.internal.messaging;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import jmpi.Data;
import jmpi.Message;
import jmpi.PersistentRequest;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.observe.UserCall;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Makes point-to-point calls in sight of the observers. */
final class ObservedMessages {
  private ObservedMessages() {}

  static void send(Messenger messenger, Data data, int destination, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.SEND, Form.BLOCKING, "send")
            .sending(data, destination, tag, SendMode.STANDARD)
            .begin()) {
      messenger.send(data, destination, tag);
      call.returns();
    }
  }

  static void send(Messenger messenger, Data data, int destination, int tag, SendMode mode) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.SEND, Form.BLOCKING, "send")
            .sending(data, destination, tag, mode)
            .begin()) {
      messenger.send(data, destination, tag, mode);
      call.returns();
    }
  }

  static Status receive(Messenger messenger, Data into, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.RECEIVE, Form.BLOCKING, "receive")
            .receiving(into, source, tag)
            .begin()) {
      return call.returns(messenger.receive(into, source, tag));
    }
  }

  static Status sendReceive(
      Messenger messenger,
      Data data,
      int destination,
      int sendTag,
      Data into,
      int source,
      int receiveTag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.SEND_RECEIVE, Form.BLOCKING, "sendReceive")
            .sending(data, destination, sendTag, SendMode.STANDARD)
            .receiving(into, source, receiveTag)
            .begin()) {
      return call.returns(
          messenger.sendReceive(data, destination, sendTag, into, source, receiveTag));
    }
  }

  static Status sendReceiveInPlace(
      Messenger messenger, Data data, int destination, int sendTag, int source, int receiveTag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.SEND_RECEIVE, Form.BLOCKING, "sendReceiveInPlace")
            .sending(data, destination, sendTag, SendMode.STANDARD)
            .receiving(data, source, receiveTag)
            .begin()) {
      return call.returns(
          messenger.sendReceiveInPlace(data, destination, sendTag, source, receiveTag));
    }
  }

  static Request startSend(
      Messenger messenger, Data data, int destination, int tag, SendMode mode) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.SEND, Form.STARTED, "startSend")
            .sending(data, destination, tag, mode)
            .begin()) {
      return call.returns(messenger.startSend(data, destination, tag, mode));
    }
  }

  static Request startReceive(Messenger messenger, Data into, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.RECEIVE, Form.STARTED, "startReceive")
            .receiving(into, source, tag)
            .begin()) {
      return call.returns(messenger.startReceive(into, source, tag));
    }
  }

  static Status probe(Messenger messenger, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.PROBE, Form.BLOCKING, "probe")
            .receiving(View.EMPTY, source, tag)
            .begin()) {
      return call.returns(messenger.probe(source, tag));
    }
  }

  static Optional<Status> tryProbe(Messenger messenger, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.PROBE, Form.BLOCKING, "tryProbe")
            .receiving(View.EMPTY, source, tag)
            .begin()) {
      return call.returns(messenger.tryProbe(source, tag));
    }
  }

  static Message claim(Messenger messenger, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.CLAIM, Form.BLOCKING, "claim")
            .receiving(View.EMPTY, source, tag)
            .begin()) {
      return call.returns(messenger.claim(source, tag));
    }
  }

  static Optional<Message> tryClaim(Messenger messenger, int source, int tag) {
    try (UserCall call =
        messenger
            .scope()
            .call(Kind.CLAIM, Form.BLOCKING, "tryClaim")
            .receiving(View.EMPTY, source, tag)
            .begin()) {
      return call.returns(messenger.tryClaim(source, tag));
    }
  }

  static PersistentRequest prepareSend(
      Messenger messenger, Data data, int destination, int tag, SendMode mode) {
    return prepare(
        messenger.scope(),
        Kind.SEND,
        "prepareSend",
        call -> call.sending(data, destination, tag, mode),
        () -> messenger.startSend(data, destination, tag, mode));
  }

  static PersistentRequest prepareReceive(Messenger messenger, Data into, int source, int tag) {
    return prepare(
        messenger.scope(),
        Kind.RECEIVE,
        "prepareReceive",
        call -> call.receiving(into, source, tag),
        () -> messenger.startReceive(into, source, tag));
  }

  private static PersistentRequest prepare(
      Scope scope,
      Kind kind,
      String name,
      UnaryOperator<UserCall> arguments,
      Supplier<Request> starter) {
    UserCall.Setup setup = new UserCall.Setup();
    Supplier<Request> observedStarter =
        () -> {
          if (!scope.observes()) {
            return starter.get();
          }
          try (UserCall call =
              arguments.apply(scope.call(kind, Form.STARTED, "start")).of(setup).begin()) {
            return call.returns(starter.get());
          }
        };
    try (UserCall call = arguments.apply(scope.call(kind, Form.PREPARED, name)).of(setup).begin()) {
      return call.returns(new Prepared(scope, observedStarter));
    }
  }

  static Status receive(Scope scope, Message message, Data into) {
    try (UserCall call = beginClaimed(scope, message, into, Form.BLOCKING, "Message.receive")) {
      return call.returns(message.receive(into));
    }
  }

  static Request startReceive(Scope scope, Message message, Data into) {
    try (UserCall call = beginClaimed(scope, message, into, Form.STARTED, "Message.startReceive")) {
      return call.returns(message.startReceive(into));
    }
  }

  private static UserCall beginClaimed(
      Scope scope, Message message, Data into, Form form, String name) {
    UserCall call = scope.call(Kind.RECEIVE_CLAIMED, form, name);
    call.subject = message;
    return call.receiving(into, message.status().source(), message.status().tag()).begin();
  }
}
