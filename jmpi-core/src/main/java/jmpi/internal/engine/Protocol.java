package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Transport;

/** Routes operations and frames to the outbox or inbox of their peer. */
final class Protocol {
  private final Completions completions;
  private final Matcher matcher;
  private final ArrivalPool pool = new ArrivalPool();
  private final Backlog backlog = new Backlog();
  private Transport[] transports = {};
  private Outbox[] outboxes = {};
  private Inbox[] inboxes = {};

  Protocol(Completions completions) {
    this.completions = completions;
    this.matcher = new Matcher(completions);
  }

  void add(Transport transport) {
    transports = append(transports, transport);
  }

  void addPeer(Link link, long sendAllowance, long receiveAllowance) {
    Outbox outbox = new Outbox(link, sendAllowance, completions, backlog);
    Inbox inbox = new Inbox(inboxes.length, receiveAllowance, outbox, matcher, pool, completions);
    outboxes = append(outboxes, outbox);
    inboxes = append(inboxes, inbox);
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
    outbox.start(send, mayBatch);
  }

  void start(Receive receive) {
    receive.reset();
    Arrival arrival = matcher.takeArrival(receive);
    if (arrival != null) {
      inboxes[arrival.peer].receive(arrival, receive);
    } else if (!failIfLost(receive, receive.peer)) {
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
    if (!matcher.tryProbe(probe) && !failIfLost(probe, probe.peer)) {
      matcher.post(probe);
    }
  }

  boolean tryProbe(Probe probe) {
    return matcher.tryProbe(probe);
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
    switch (kind) {
      case Frames.EAGER -> inbox.onEager(context, first, second, payload, at, bytes);
      case Frames.EAGER_REST -> inbox.onEagerRest(payload, at, bytes);
      case Frames.DATA -> inbox.onData(payload, at, bytes);
      default -> onControl(peer, kind, context, first, second);
    }
  }

  boolean isDrained() {
    boolean drained = Arrays.stream(outboxes).allMatch(Outbox::isDrained);
    if (drained) {
      for (Transport transport : transports) {
        drained &= transport.isDrained();
      }
    }
    return drained;
  }

  void lose(int peer, Failure failure) {
    outboxes[peer].lose(failure);
    inboxes[peer].lose(failure);
    matcher.lose(peer, failure);
  }

  private void onControl(int peer, int kind, long context, long first, long second) {
    switch (kind) {
      case Frames.ANNOUNCE ->
          inboxes[peer].onAnnounce(context, first, Frames.length(second), Frames.handle(second));
      case Frames.CLEAR -> outboxes[peer].onClear((int) first, second);
      case Frames.CREDIT -> outboxes[peer].onCredit(first);
      case Frames.WITHDRAW -> inboxes[peer].onWithdraw((int) first);
      case Frames.WITHDRAWN -> outboxes[peer].onWithdrawn((int) first);
      default -> throw new IllegalStateException("rank " + peer + " sent a frame of kind " + kind);
    }
  }

  private boolean failIfLost(Operation operation, int peer) {
    Failure lost = peer == Receive.ANY_PEER ? null : inboxes[peer].lost();
    if (lost != null) {
      completions.fail(operation, lost);
    }
    return lost != null;
  }

  private static <T> T[] append(T[] array, T item) {
    T[] longer = Arrays.copyOf(array, array.length + 1);
    longer[array.length] = item;
    return longer;
  }
}
