package jmpi.internal.messaging;

import java.util.Optional;
import jmpi.Data;
import jmpi.Message;
import jmpi.PersistentRequest;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Status;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Engine;
import jmpi.internal.engine.Probe;
import jmpi.internal.engine.Receive;
import jmpi.internal.engine.Send;
import org.jspecify.annotations.Nullable;

/** The point-to-point calls of a communicator. */
public class Messenger implements PointToPoint {
  private final Scope scope;
  private final Engine engine;

  // Blocking calls reuse these. The engine's lock guards them, and one still pending is replaced.
  private Send spareSend = new Send();
  private Receive spareReceive = new Receive();
  private boolean sendInUse;
  private boolean receiveInUse;

  public Messenger(Scope scope) {
    this.scope = scope;
    this.engine = scope.engine();
  }

  public final Scope scope() {
    return scope;
  }

  @Override
  public final void send(Data data, int destination, int tag) {
    if (scope.observes()) {
      ObservedMessages.send(this, data, destination, tag);
      return;
    }
    View view = Arguments.ofSend(scope, data, destination, tag);
    if (destination == NO_RANK) {
      return;
    }
    engine.enter();
    try {
      if (!trySend(view, destination, tag)) {
        Send send =
            address(borrowSend(), Staging.readable(Staging.whileBlocked(view)), destination, tag);
        engine.start(send);
        conclude(send);
      }
    } finally {
      engine.leave();
    }
  }

  @Override
  public final void send(Data data, int destination, int tag, SendMode mode) {
    if (scope.observes()) {
      ObservedMessages.send(this, data, destination, tag, mode);
      return;
    }
    startSend(data, destination, tag, mode).await();
  }

  @Override
  public final Status receive(Data into, int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.receive(this, into, source, tag);
    }
    View view = Staging.whileBlocked(Arguments.ofReceive(scope, into, source, tag));
    if (source == NO_RANK || view.isConfined()) {
      return startReceive(into, source, tag).await();
    }
    engine.enter();
    try {
      Receive receive = address(borrowReceive().into(view, 0, view.byteSize()), source, tag);
      engine.start(receive);
      return conclude(receive, view);
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Status sendReceive(
      Data data, int destination, int sendTag, Data into, int source, int receiveTag) {
    if (scope.observes()) {
      return ObservedMessages.sendReceive(
          this, data, destination, sendTag, into, source, receiveTag);
    }
    View outgoing = Staging.whileBlocked(Arguments.ofSend(scope, data, destination, sendTag));
    View incoming = Staging.whileBlocked(Arguments.ofReceive(scope, into, source, receiveTag));
    if (destination == NO_RANK) {
      return receive(into, source, receiveTag);
    }
    if (source == NO_RANK) {
      send(data, destination, sendTag);
      return MessageStatus.FROM_NO_RANK;
    }
    if (outgoing.isConfined() || incoming.isConfined()) {
      Request sent = startSend(data, destination, sendTag);
      Request received = startReceive(into, source, receiveTag);
      Request.awaitAll(sent, received);
      return received.await();
    }
    engine.enter();
    try {
      Send send = address(borrowSend(), outgoing, destination, sendTag);
      Receive receive = borrowReceive().into(incoming, 0, incoming.byteSize());
      engine.start(address(receive, source, receiveTag));
      engine.start(send);
      engine.await(receive);
      conclude(send);
      return conclude(receive, incoming);
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Status sendReceiveInPlace(
      Data data, int destination, int sendTag, int source, int receiveTag) {
    if (scope.observes()) {
      return ObservedMessages.sendReceiveInPlace(
          this, data, destination, sendTag, source, receiveTag);
    }
    View copy = Staging.copyOf(Arguments.ofSend(scope, data, destination, sendTag));
    return sendReceive(copy, destination, sendTag, data, source, receiveTag);
  }

  @Override
  public final Request startSend(Data data, int destination, int tag) {
    return startSend(data, destination, tag, SendMode.STANDARD);
  }

  @Override
  public final Request startSend(Data data, int destination, int tag, SendMode mode) {
    if (scope.observes()) {
      return ObservedMessages.startSend(this, data, destination, tag, mode);
    }
    View view = Arguments.ofSend(scope, data, destination, tag);
    if (destination == NO_RANK) {
      return OperationRequest.completed(scope, MessageStatus.NONE);
    }
    engine.enter();
    try {
      boolean synchronous = mode == SendMode.SYNCHRONOUS;
      if (synchronous || !trySend(view, destination, tag)) {
        if (mode != SendMode.BUFFERED) {
          Send send = address(new Send(), Staging.readable(view), destination, tag);
          engine.startLazily(send.synchronous(synchronous));
          return new OperationRequest(scope, send);
        }
        engine.start(address(new Send(), Staging.copyOf(view), destination, tag));
      }
    } finally {
      engine.leave();
    }
    return OperationRequest.completed(scope, MessageStatus.NONE);
  }

  @Override
  public final Request startReceive(Data into, int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.startReceive(this, into, source, tag);
    }
    View view = Arguments.ofReceive(scope, into, source, tag);
    if (source == NO_RANK) {
      return OperationRequest.completed(scope, MessageStatus.FROM_NO_RANK);
    }
    ReceiveRequest request = new ReceiveRequest(scope, view);
    Receive receive = address(request.receive(), source, tag);
    engine.enter();
    try {
      engine.start(receive);
    } finally {
      engine.leave();
    }
    return request;
  }

  @Override
  public final PersistentRequest prepareSend(Data data, int destination, int tag, SendMode mode) {
    View view = Arguments.ofSend(scope, data, destination, tag);
    if (scope.observes()) {
      return ObservedMessages.prepareSend(this, view, destination, tag, mode);
    }
    return new Prepared(scope, () -> startSend(view, destination, tag, mode));
  }

  @Override
  public final PersistentRequest prepareReceive(Data into, int source, int tag) {
    View view = Arguments.ofReceive(scope, into, source, tag);
    if (scope.observes()) {
      return ObservedMessages.prepareReceive(this, view, source, tag);
    }
    return new Prepared(scope, () -> startReceive(view, source, tag));
  }

  @Override
  public final Status probe(int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.probe(this, source, tag);
    }
    return ClaimedMessage.statusOf(await(newProbe(source, tag, false)));
  }

  @Override
  public final Optional<Status> tryProbe(int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.tryProbe(this, source, tag);
    }
    Probe probe = newProbe(source, tag, false);
    return finds(probe) ? Optional.of(ClaimedMessage.statusOf(probe)) : Optional.empty();
  }

  @Override
  public final Message claim(int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.claim(this, source, tag);
    }
    return new ClaimedMessage(scope, await(newProbe(source, tag, true)));
  }

  @Override
  public final Optional<Message> tryClaim(int source, int tag) {
    if (scope.observes()) {
      return ObservedMessages.tryClaim(this, source, tag);
    }
    Probe probe = newProbe(source, tag, true);
    return finds(probe) ? Optional.of(new ClaimedMessage(scope, probe)) : Optional.empty();
  }

  private boolean trySend(View data, int destination, int tag) {
    return engine.trySend(scope.peer(destination), scope.context(), scope.rank(), tag, data);
  }

  private Send address(Send send, View data, int destination, int tag) {
    return send.from(data, 0, data.byteSize())
        .to(scope.peer(destination), scope.context(), scope.rank(), tag);
  }

  private Receive address(Receive receive, int source, int tag) {
    return receive.from(peerOf(source), scope.context(), source, tag);
  }

  private int peerOf(int source) {
    return source == ANY_SOURCE ? Receive.ANY_PEER : scope.peer(source);
  }

  private Send borrowSend() {
    if (sendInUse) {
      spareSend = new Send();
    }
    sendInUse = true;
    return spareSend;
  }

  private Receive borrowReceive() {
    if (receiveInUse) {
      spareReceive = new Receive();
    }
    receiveInUse = true;
    return spareReceive;
  }

  private void conclude(Send send) {
    engine.await(send);
    sendInUse &= send != spareSend;
    scope.check(send);
  }

  private Status conclude(Receive receive, View into) {
    engine.await(receive);
    receiveInUse &= receive != spareReceive;
    scope.check(receive);
    return scope.statuses().of(receive, into.type().size());
  }

  /** Null stands for the probe of no rank, which is always done. */
  private @Nullable Probe newProbe(int source, int tag, boolean claims) {
    Arguments.ofReceive(scope, View.EMPTY, source, tag);
    return source == NO_RANK
        ? null
        : new Probe(peerOf(source), scope.context(), source, tag, claims);
  }

  private @Nullable Probe await(@Nullable Probe probe) {
    if (probe != null) {
      engine.enter();
      try {
        engine.start(probe);
        engine.await(probe);
      } finally {
        engine.leave();
      }
      scope.check(probe);
    }
    return probe;
  }

  private boolean finds(@Nullable Probe probe) {
    if (probe == null) {
      return true;
    }
    boolean found;
    engine.enter();
    try {
      found = engine.tryProbe(probe);
    } finally {
      engine.leave();
    }
    scope.check(probe);
    return found;
  }
}
