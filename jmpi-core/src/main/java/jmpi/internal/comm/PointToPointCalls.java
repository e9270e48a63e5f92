package jmpi.internal.comm;

import java.util.Optional;
import jmpi.Data;
import jmpi.Message;
import jmpi.PersistentRequest;
import jmpi.PointToPoint;
import jmpi.Request;
import jmpi.SendMode;
import jmpi.Status;
import jmpi.internal.collective.CollectiveCalls;
import jmpi.internal.collective.Dispatcher;
import jmpi.internal.datatype.Aliasing;
import jmpi.internal.datatype.View;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Envelope;
import jmpi.internal.kernel.Matcher;
import jmpi.internal.kernel.Operation;
import jmpi.internal.kernel.Outbox;
import jmpi.internal.kernel.Probe;
import jmpi.internal.kernel.Receive;
import jmpi.internal.kernel.Send;
import jmpi.internal.messaging.Arguments;
import jmpi.internal.messaging.ClaimedMessage;
import jmpi.internal.messaging.MessageStatus;
import jmpi.internal.messaging.OperationRequest;
import jmpi.internal.messaging.Prepared;
import jmpi.internal.messaging.Scope;
import jmpi.internal.messaging.ScopedReceive;
import jmpi.internal.messaging.StagedRequest;
import jmpi.internal.messaging.Staging;
import org.jspecify.annotations.Nullable;

/**
 * The point-to-point calls of a communicator.
 *
 * <p>The common calls first test for the usual case: an open communicator, a named rank and tag,
 * and memory that nobody can free. All else goes through {@link Arguments}, which throws or
 * resolves the memory.
 *
 * <p>An {@link Error} such as a stack overflow can strike between any two steps, and leave a frame
 * half written or a receive posted. So it stops the engine.
 */
public abstract non-sealed class PointToPointCalls extends CollectiveCalls implements PointToPoint {
  private final Engine engine;
  private final Matcher matcher;
  private final Outbox[] outboxes;
  private final long context;

  // Blocking calls reuse these, and take them out meanwhile. The engine's lock guards them.
  private @Nullable Send spareSend = new Send();
  private @Nullable ScopedReceive spareReceive;

  PointToPointCalls(Scope scope, Dispatcher dispatcher) {
    super(scope, dispatcher);
    this.engine = scope.engine;
    this.matcher = engine.matcher;
    this.outboxes = scope.outboxes;
    this.context = scope.context;
    this.spareReceive = new ScopedReceive(scope);
  }

  @Override
  public final void send(Data data, int destination, int tag) {
    View view = (View) data;
    if ((destination | tag) < 0 || destination >= scope.ranksOpen || !view.isOrdinary) {
      Arguments.checkSend(scope, view, destination, tag);
      if (destination == NO_RANK) {
        return;
      }
    }
    engine.enter();
    try {
      if (!outboxes[destination].trySend(context, tag, view.typeCode, view, 0, view.byteSize)) {
        finish(start(Staging.readable(Staging.whileBlocked(view)), destination, tag));
      }
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Status receive(Data into, int source, int tag) {
    View view = (View) into;
    if ((source | tag) < 0 || source >= scope.ranksOpen || !view.isOrdinary) {
      view = Staging.whileBlocked(Arguments.checkReceive(scope, view, source, tag));
      if (source == NO_RANK || view.isConfined()) {
        return startReceive(into, source, tag).await();
      }
    }
    engine.enter();
    try {
      ScopedReceive receive = spareReceive != null ? spareReceive : new ScopedReceive(scope);
      spareReceive = null;
      matcher.post(receive.of(view, source, tag));
      engine.await(receive);
      spareReceive = receive;
      if (receive.failure != null) {
        throw scope.error(receive.failure);
      }
      return receive.status();
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Request startSend(Data data, int destination, int tag) {
    View view = (View) data;
    if ((destination | tag) < 0 || destination >= scope.ranksOpen || !view.isOrdinary) {
      Arguments.checkSend(scope, view, destination, tag);
      if (destination == NO_RANK) {
        return new OperationRequest(scope, Operation.DONE);
      }
    }
    engine.enter();
    try {
      boolean sent =
          outboxes[destination].trySend(context, tag, view.typeCode, view, 0, view.byteSize);
      return new OperationRequest(
          scope,
          sent
              ? Operation.DONE
              : start(new Send(), Staging.readable(view), destination, tag, true));
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Request startReceive(Data into, int source, int tag) {
    View view = (View) into;
    if ((source | tag) < 0 || source >= scope.ranksOpen || !view.isOrdinary) {
      Arguments.checkReceive(scope, view, source, tag);
      if (source == NO_RANK) {
        return OperationRequest.completed(scope, MessageStatus.FROM_NO_RANK);
      }
    }
    OperationRequest request = StagedRequest.toReceive(scope, view, source, tag);
    engine.enter();
    try {
      matcher.post((Receive) request.operation);
      return request;
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Status sendReceive(
      Data data, int destination, int sendTag, Data into, int source, int receiveTag) {
    View outgoing =
        Staging.whileBlocked(Arguments.checkSend(scope, (View) data, destination, sendTag));
    View incoming =
        Staging.whileBlocked(Arguments.checkReceive(scope, (View) into, source, receiveTag));
    // Views with gaps interleave in every halo exchange, and cannot be told apart cheaply.
    boolean interleave = (outgoing.hasGaps() || incoming.hasGaps()) && !data.equals(into);
    if (!interleave && Aliasing.mayOverlap(outgoing, incoming)) {
      outgoing = Staging.copyOf(outgoing);
    }
    if (destination == NO_RANK
        || source == NO_RANK
        || outgoing.isConfined()
        || incoming.isConfined()) {
      // First what can throw, which must not leave a receive posted.
      View readable = Staging.readable(outgoing);
      Request received = startReceive(incoming, source, receiveTag);
      Request.awaitAll(startSend(readable, destination, sendTag), received);
      return received.await();
    }
    engine.enter();
    try {
      ScopedReceive receive = spareReceive != null ? spareReceive : new ScopedReceive(scope);
      spareReceive = null;
      matcher.post(receive.of(incoming, source, receiveTag));
      Outbox outbox = outboxes[destination];
      boolean sent =
          outbox.trySend(context, sendTag, outgoing.typeCode, outgoing, 0, outgoing.byteSize);
      Send send = sent ? null : start(outgoing, destination, sendTag);
      engine.await(receive);
      if (send != null) {
        finish(send);
      }
      spareReceive = receive;
      scope.check(receive);
      return receive.status();
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final Status sendReceiveInPlace(
      Data data, int destination, int sendTag, int source, int receiveTag) {
    View copy = Staging.copyOf(Arguments.checkSend(scope, (View) data, destination, sendTag));
    return sendReceive(copy, destination, sendTag, data, source, receiveTag);
  }

  @Override
  public final void send(Data data, int destination, int tag, SendMode mode) {
    startSend(data, destination, tag, mode).await();
  }

  @Override
  public final Request startSend(Data data, int destination, int tag, SendMode mode) {
    if (mode == SendMode.STANDARD || mode == SendMode.READY || destination == NO_RANK) {
      return startSend(data, destination, tag);
    }
    View view = Arguments.checkSend(scope, (View) data, destination, tag);
    engine.enter();
    try {
      if (mode == SendMode.SYNCHRONOUS) {
        Send send = new Send().synchronous(true);
        return new OperationRequest(
            scope, start(send, Staging.readable(view), destination, tag, true));
      }
      if (outboxes[destination].trySend(context, tag, view.typeCode, view, 0, view.byteSize)) {
        return new OperationRequest(scope, Operation.DONE);
      }
      Send send = start(new Send(), Staging.copyOf(view), destination, tag, false);
      return new OperationRequest(scope, send.failure != null ? send : Operation.DONE);
    } catch (Error e) {
      engine.crash = e;
      throw e;
    } finally {
      engine.leave();
    }
  }

  @Override
  public final PersistentRequest prepareSend(Data data, int destination, int tag, SendMode mode) {
    Arguments.checkSend(scope, (View) data, destination, tag);
    return new Prepared(scope, () -> startSend(data, destination, tag, mode));
  }

  @Override
  public final PersistentRequest prepareReceive(Data into, int source, int tag) {
    Arguments.checkReceive(scope, (View) into, source, tag);
    return new Prepared(scope, () -> startReceive(into, source, tag));
  }

  @Override
  public final Status probe(int source, int tag) {
    return ClaimedMessage.statusOf(scope, probe(source, tag, false, true));
  }

  @Override
  public final Optional<Status> tryProbe(int source, int tag) {
    Probe probe = probe(source, tag, false, false);
    return isFound(probe) ? Optional.of(ClaimedMessage.statusOf(scope, probe)) : Optional.empty();
  }

  @Override
  public final Message claim(int source, int tag) {
    return new ClaimedMessage(scope, probe(source, tag, true, true));
  }

  @Override
  public final Optional<Message> tryClaim(int source, int tag) {
    Probe probe = probe(source, tag, true, false);
    return isFound(probe) ? Optional.of(new ClaimedMessage(scope, probe)) : Optional.empty();
  }

  /** Starts a blocking call's send, which it must {@link #finish}. */
  private Send start(View view, int destination, int tag) {
    Send send = spareSend != null ? spareSend : new Send();
    spareSend = null;
    return start(send, view, destination, tag, false);
  }

  private Send start(Send send, View view, int destination, int tag, boolean mayBatch) {
    outboxes[destination].start(
        send.set(context, tag, view.typeCode, view, 0, view.byteSize), mayBatch);
    return send;
  }

  private void finish(Send send) {
    engine.await(send);
    spareSend = send;
    scope.check(send);
  }

  /** Null stands for the probe of no rank, which is always done. */
  private @Nullable Probe probe(int source, int tag, boolean claims, boolean wait) {
    Arguments.checkReceive(scope, View.EMPTY, source, tag);
    if (source == NO_RANK) {
      return null;
    }
    Probe probe =
        new Probe(context, source == ANY_SOURCE ? Envelope.ANY : scope.peer(source), tag, claims);
    engine.enter();
    try {
      if (wait) {
        matcher.post(probe);
        engine.await(probe);
      } else if (!matcher.tryProbe(probe)) {
        engine.test(probe);
        matcher.tryProbe(probe);
      }
    } finally {
      engine.leave();
    }
    scope.check(probe);
    return probe;
  }

  private static boolean isFound(@Nullable Probe probe) {
    return probe == null || probe.done;
  }
}
