package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.observe.Observation;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Routes operations and frames to the outbox or inbox of their peer. */
final class Protocol {
  private static final int MOST_SPARE_IDS = 1024;

  private final Completions completions;
  private final Matcher matcher;
  private final ArrivalPool pool = new ArrivalPool();
  private final Backlog backlog = new Backlog();
  private final Peers peers;
  private Transport[] transports = {};

  // By peer id. An id that this rank has not met has no entry, and no communicator names it.
  private Outbox[] outboxes = {};
  private Inbox[] inboxes = {};
  @Nullable Observation observation;

  /** Null until a peer departs or a context is refused, so that a healthy job looks nothing up. */
  private @Nullable Refusals refusals;

  Protocol(Completions completions, Peers peers) {
    this.completions = completions;
    this.peers = peers;
    this.matcher = new Matcher(completions);
  }

  void use(List<Transport> current) {
    transports = current.toArray(new Transport[0]);
  }

  void setPeer(int peer, Link link, long sendAllowance, long receiveAllowance) {
    if (peer >= outboxes.length) {
      int length = peer + 1 + Math.min(peer, MOST_SPARE_IDS);
      outboxes = Arrays.copyOf(outboxes, length);
      inboxes = Arrays.copyOf(inboxes, length);
    }
    Link used = observation == null ? link : ObservedLink.of(link, peer, observation);
    outboxes[peer] = new Outbox(used, sendAllowance, completions, backlog);
    inboxes[peer] = new Inbox(peer, receiveAllowance, outboxes[peer], matcher, pool, completions);
  }

  Outbox outbox(int peer) {
    return outboxes[peer];
  }

  Inbox inbox(int peer) {
    return inboxes[peer];
  }

  Matcher matcher() {
    return matcher;
  }

  Refusals refusals() {
    if (refusals == null) {
      refusals = new Refusals();
    }
    return refusals;
  }

  Transport[] transports() {
    return transports;
  }

  boolean trySend(int peer, long context, long envelope, View data, long at, long bytes) {
    return outboxes[peer].trySend(context, envelope, data, at, bytes);
  }

  void start(Send send, boolean mayBatch) {
    send.reset();
    if (send.bytes > Frames.MAX_MESSAGE_BYTES) {
      completions.fail(
          send, new Failure(Kind.BUFFER, "a message of " + send.bytes + " bytes is over 1 TiB"));
      return;
    }
    Outbox outbox = outboxes[send.peer];
    if (outbox.lacksCreditFor(send)) {
      // A rank that only sends has not yet read the credit that came back.
      poll();
    }
    if (refusals == null || !refuses(send, send.peer, send.context)) {
      outbox.start(send, mayBatch);
    }
  }

  void start(Receive receive) {
    receive.reset();
    Arrival arrival = matcher.takeArrival(receive);
    if (arrival != null) {
      inboxes[arrival.peer].receive(arrival, receive);
    } else if (refusals == null || !refuses(receive, receive.peer, receive.context)) {
      matcher.post(receive);
    }
  }

  void start(Receive receive, Probe claim) {
    Arrival arrival = Objects.requireNonNull(claim.claimed);
    claim.claimed = null;
    receive.reset();
    inboxes[arrival.peer].receive(arrival, receive);
  }

  void start(Probe probe) {
    if (!tryProbe(probe)) {
      matcher.post(probe);
    }
  }

  boolean tryProbe(Probe probe) {
    return matcher.tryProbe(probe)
        || (refusals != null && refuses(probe, probe.peer, probe.context));
  }

  void cancel(Operation operation) {
    if (operation instanceof Receive receive) {
      matcher.cancel(receive);
    } else if (operation instanceof Send send && !send.done) {
      outboxes[send.peer].cancel(send);
    }
  }

  /** Reads and writes a little. Returns whether anything happened. */
  boolean poll() {
    boolean moved = !backlog.isEmpty() && backlog.pump();
    for (Transport transport : transports) {
      moved |= transport.poll();
    }
    return moved;
  }

  void onFrame(
      int peer,
      int kind,
      long context,
      long first,
      long second,
      MemorySegment payload,
      long at,
      int bytes) {
    Inbox inbox = inboxes[peer];
    inbox.frames++;
    if (kind >= Frames.WORD) {
      inbox.onWord(context, first, second, Frames.wordBytes(kind));
      return;
    }
    switch (kind) {
      case Frames.EAGER -> inbox.onEager(context, first, second, payload, at, bytes);
      case Frames.EAGER_REST -> inbox.onEagerRest(payload, at, bytes);
      case Frames.DATA -> inbox.onData(payload, at, bytes);
      default -> onControl(peer, kind, context, first, second);
    }
  }

  EngineState state(Driver driver) {
    EngineState state =
        new EngineState(driver.waits(), driver.waiters, !backlog.isEmpty(), matcher.waiting());
    for (int peer = 0; peer < outboxes.length; peer++) {
      if (outboxes[peer] != null) {
        state.count(peer, outboxes[peer].frames(), inboxes[peer].frames);
      }
    }
    return state;
  }

  private void onControl(int peer, int kind, long context, long first, long second) {
    switch (kind) {
      case Frames.ANNOUNCE ->
          inboxes[peer].onAnnounce(context, first, Frames.length(second), Frames.handle(second));
      case Frames.CLEAR -> outboxes[peer].onClear((int) first, second);
      case Frames.CREDIT -> outboxes[peer].onCredit(first);
      case Frames.WITHDRAW -> inboxes[peer].onWithdraw((int) first);
      case Frames.WITHDRAWN -> outboxes[peer].onWithdrawn((int) first);
      case Frames.REVOKE -> peers.onRevoke(peer, first);
      case Frames.FAREWELL -> peers.onFarewell(peer);
      default -> throw new IllegalStateException("rank " + peer + " sent a frame of kind " + kind);
    }
  }

  /** Fails an operation that could never end. */
  private boolean refuses(Operation operation, int peer, long context) {
    Failure failure = refusals().of(peer, context);
    if (failure == null && peer != Receive.ANY_PEER) {
      failure = inboxes[peer].lost();
    }
    if (failure != null) {
      completions.fail(operation, failure);
    }
    return failure != null;
  }
}
