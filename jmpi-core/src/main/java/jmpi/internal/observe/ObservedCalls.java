package jmpi.internal.observe;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import jmpi.Comm;
import jmpi.Data;
import jmpi.Group;
import jmpi.Labels;
import jmpi.Message;
import jmpi.Pending;
import jmpi.PersistentRequest;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Status;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.comm.PointToPointCalls;
import jmpi.internal.messaging.ClaimedMessage;
import jmpi.internal.messaging.PendingValue;
import jmpi.internal.messaging.Scope;
import jmpi.internal.observe.UserCall.Form;
import jmpi.internal.observe.UserCall.Kind;

/** Shows the observers the calls that both kinds of communicator have. */
public abstract non-sealed class ObservedCalls extends CollectiveCalls implements PointToPoint {
  final Observation observation;
  private final Comm plain;

  ObservedCalls(Observation observation, PointToPointCalls plain) {
    super(plain.scope, new ObservedDispatcher(observation, plain.scope, plain.dispatcher()));
    this.observation = observation;
    this.plain = (Comm) plain;
  }

  @Override
  public final <T> T asOneCall(
      String name, Data sent, int root, Function<CollectiveCalls, T> steps) {
    UserCall call = call(Kind.JOINT, Form.BLOCKING, name).moving(sent, Data.empty());
    call.destination = root;
    try (var _ = call.begin()) {
      return observation.decorateResult(call.returns(steps.apply((CollectiveCalls) plain)));
    }
  }

  public final int rank() {
    return plain.rank();
  }

  public final int size() {
    return plain.size();
  }

  public final Group group() {
    return plain.group();
  }

  public final Labels labels() {
    return plain.labels();
  }

  public final void abort(int status, String reason) {
    plain.abort(status, reason);
  }

  public final void close() {
    plain.close();
  }

  @Override
  public final void send(Data data, int destination, int tag) {
    try (UserCall call =
        beginSend(Form.BLOCKING, "send", data, destination, tag, SendMode.STANDARD)) {
      plain.send(data, destination, tag);
      call.returns();
    }
  }

  @Override
  public final void send(Data data, int destination, int tag, SendMode mode) {
    try (UserCall call = beginSend(Form.BLOCKING, "send", data, destination, tag, mode)) {
      plain.send(data, destination, tag, mode);
      call.returns();
    }
  }

  @Override
  public final Request startSend(Data data, int destination, int tag) {
    return startSend(data, destination, tag, SendMode.STANDARD);
  }

  @Override
  public final Request startSend(Data data, int destination, int tag, SendMode mode) {
    try (UserCall call = beginSend(Form.STARTED, "startSend", data, destination, tag, mode)) {
      return observation.decorate(call.returns(plain.startSend(data, destination, tag, mode)));
    }
  }

  @Override
  public final Status receive(Data into, int source, int tag) {
    try (UserCall call =
        call(Kind.RECEIVE, Form.BLOCKING, "receive").receiving(into, source, tag).begin()) {
      return call.returns(plain.receive(into, source, tag));
    }
  }

  @Override
  public final Request startReceive(Data into, int source, int tag) {
    try (UserCall call =
        call(Kind.RECEIVE, Form.STARTED, "startReceive").receiving(into, source, tag).begin()) {
      return observation.decorate(call.returns(plain.startReceive(into, source, tag)));
    }
  }

  @Override
  public final Status sendReceive(
      Data data, int destination, int sendTag, Data into, int source, int receiveTag) {
    try (UserCall call =
        call(Kind.SEND_RECEIVE, Form.BLOCKING, "sendReceive")
            .sending(data, destination, sendTag, SendMode.STANDARD)
            .receiving(into, source, receiveTag)
            .begin()) {
      return call.returns(plain.sendReceive(data, destination, sendTag, into, source, receiveTag));
    }
  }

  @Override
  public final Status sendReceiveInPlace(
      Data data, int destination, int sendTag, int source, int receiveTag) {
    try (UserCall call =
        call(Kind.SEND_RECEIVE, Form.BLOCKING, "sendReceiveInPlace")
            .sending(data, destination, sendTag, SendMode.STANDARD)
            .receiving(data, source, receiveTag)
            .begin()) {
      return call.returns(plain.sendReceiveInPlace(data, destination, sendTag, source, receiveTag));
    }
  }

  @Override
  public final PersistentRequest prepareSend(Data data, int destination, int tag, SendMode mode) {
    return ObservedPersistentRequest.prepare(
        observation,
        form ->
            call(Kind.SEND, form, form == Form.PREPARED ? "prepareSend" : "start")
                .sending(data, destination, tag, mode),
        () -> plain.prepareSend(data, destination, tag, mode));
  }

  @Override
  public final PersistentRequest prepareReceive(Data into, int source, int tag) {
    return ObservedPersistentRequest.prepare(
        observation,
        form ->
            call(Kind.RECEIVE, form, form == Form.PREPARED ? "prepareReceive" : "start")
                .receiving(into, source, tag),
        () -> plain.prepareReceive(into, source, tag));
  }

  @Override
  public final Status probe(int source, int tag) {
    try (UserCall call = beginProbe(Kind.PROBE, "probe", source, tag)) {
      return call.returns(plain.probe(source, tag));
    }
  }

  @Override
  public final Optional<Status> tryProbe(int source, int tag) {
    try (UserCall call = beginProbe(Kind.PROBE, "tryProbe", source, tag)) {
      return call.returns(plain.tryProbe(source, tag));
    }
  }

  @Override
  public final Message claim(int source, int tag) {
    try (UserCall call = beginProbe(Kind.CLAIM, "claim", source, tag)) {
      return decorate(call.returns(plain.claim(source, tag)));
    }
  }

  @Override
  public final Optional<Message> tryClaim(int source, int tag) {
    try (UserCall call = beginProbe(Kind.CLAIM, "tryClaim", source, tag)) {
      return call.returns(plain.tryClaim(source, tag)).map(this::decorate);
    }
  }

  @Override
  public final String toString() {
    return plain.toString();
  }

  /** Shows a call that has no data, on the ranks of some scope, and decorates what it returns. */
  final <T> T observe(Scope ranks, Kind kind, String name, Supplier<T> plainCall) {
    try (UserCall call = observation.call(ranks, kind, Form.BLOCKING, name).begin()) {
      return observation.decorateResult(call.returns(plainCall.get()));
    }
  }

  final <T> Pending<T> observeStart(Scope ranks, Supplier<Pending<T>> plainCall) {
    try (UserCall call =
        observation.call(ranks, Kind.JOINT, Form.STARTED, "startDuplicate").begin()) {
      Pending<T> pending = plainCall.get();
      return new PendingValue<>(
          observation.decorate(call.returns(pending.request())),
          () -> observation.decorateResult(pending.await()));
    }
  }

  private UserCall call(Kind kind, Form form, String name) {
    return observation.call(scope, kind, form, name);
  }

  private UserCall beginSend(
      Form form, String name, Data data, int destination, int tag, SendMode mode) {
    return call(Kind.SEND, form, name).sending(data, destination, tag, mode).begin();
  }

  private UserCall beginProbe(Kind kind, String name, int source, int tag) {
    return call(kind, Form.BLOCKING, name).receiving(Data.empty(), source, tag).begin();
  }

  private Message decorate(Message message) {
    return new ObservedMessage(observation, scope, (ClaimedMessage) message);
  }
}
