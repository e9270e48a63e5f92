package jmpi.internal.observe;

import jmpi.Codec;
import jmpi.Data;
import jmpi.Message;
import jmpi.Request;
import jmpi.Status;
import jmpi.internal.messaging.ClaimedMessage;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;
import org.jspecify.annotations.Nullable;

/** Shows the observers the receive of a claimed message. */
public final class ObservedMessage implements Message {
  private final Observation observation;
  private final Scope scope;
  private final ClaimedMessage plain;

  ObservedMessage(Observation observation, Scope scope, ClaimedMessage plain) {
    this.observation = observation;
    this.scope = scope;
    this.plain = plain;
  }

  @Override
  public Status status() {
    return plain.status();
  }

  @Override
  public <T extends @Nullable Object> T receive(Codec<T> codec) {
    return plain.decode(codec, this);
  }

  @Override
  public Status receive(Data into) {
    try (UserCall call = begin(Form.BLOCKING, "Message.receive", into)) {
      return call.returns(plain.receive(into));
    }
  }

  @Override
  public Request startReceive(Data into) {
    try (UserCall call = begin(Form.STARTED, "Message.startReceive", into)) {
      return observation.decorate(call.returns(plain.startReceive(into)));
    }
  }

  private UserCall begin(Form form, String name, Data into) {
    Status status = plain.status();
    return observation
        .call(scope, UserCall.Kind.RECEIVE_CLAIMED, form, name)
        .of(plain)
        .receiving(into, status.source(), status.tag())
        .begin();
  }
}
