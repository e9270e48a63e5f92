package jmpi.internal.kernel;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The receiving half of the protocol, from one peer. */
final class Inbox implements FrameSink {
  /**
   * Credit goes back after this many messages at the latest. The JIT then sees it go before it
   * optimises this path and the peer's, and need not compile them again at the first time.
   */
  private static final int MESSAGES_PER_REPAYMENT = 1024;

  private final int peer;
  private final long peerInEnvelope;
  private final Engine engine;
  private final Matcher matcher;
  private final ArrivalPool pool;
  private final Outbox answers;

  /** The bytes of eager messages that this rank will hold for the peer. */
  private long allowance = Long.MAX_VALUE;

  private long creditOwed;

  /** The owed credit at which some goes back. Each message lowers it by {@link #hurry}. */
  private long creditDue;

  private long hurry;

  /** Where the rest of the latest eager message goes: at most one of the two. */
  private @Nullable Receive eagerReceive;

  private @Nullable Arrival eagerArrival;

  /** The peer sends the payloads of these in the order in which they were cleared. */
  private final ArrayDeque<Receive> cleared = new ArrayDeque<>(2);

  /** The requests to send that no receive has matched, by handle. */
  private @Nullable Arrival[] requests = {};

  @Nullable Failure lost;

  /** How many have come from the peer. */
  long frames;

  Inbox(int peer, Engine engine, ArrivalPool pool, Outbox answers) {
    this.peer = peer;
    this.peerInEnvelope = Envelope.of(peer, 0);
    this.engine = engine;
    this.matcher = engine.matcher;
    this.pool = pool;
    this.answers = answers;
  }

  @Override
  public boolean frame(
      int kind, long context, long first, long second, Memory payload, long at, int bytes) {
    frames++;
    int length = kind - Frames.WORD;
    if (length < 0) {
      onLongFrame(kind, context, first, second, payload, at, bytes);
    } else {
      long envelope = peerInEnvelope | (first & Frames.TAG_MASK);
      Receive receive = matcher.take(context, envelope);
      Payload into = receive == null ? Payload.EMPTY : receive.into;
      if (receive != null
          && receive.expectedSignature == (int) (first >>> Integer.SIZE)
          && receive.capacity >= length
          && into.contiguous) {
        into.memory.putWord(into.offset + receive.at, second, length);
        receive.into = Payload.EMPTY;
        receive.envelope = envelope;
        receive.bytes = length;
        receive.done = true;
        if (receive.watched) {
          engine.complete(receive);
        }
        owe(ArrivalPool.LEAST_COST);
      } else {
        pool.word.putWord(0, second, length);
        onEager(receive, context, first, length, pool.word, 0, length);
      }
    }
    Receive next = matcher.first;
    return next != null && next.pattern >> Integer.SIZE == peer;
  }

  @Override
  public void lost(String cause) {
    engine.peers.onUnreachable(peer, cause);
  }

  /** Gives a message that came early, and perhaps only in part, to its receive. */
  void receive(Arrival arrival, Receive receive) {
    match(receive, arrival.envelope, arrival.signature, arrival.bytes);
    if (lost != null && !arrival.isWhole()) {
      engine.fail(receive, lost);
    } else if (arrival.handle != Arrival.EAGER) {
      requests[arrival.handle] = null;
      clear(receive, arrival.handle);
    } else {
      if (!deliver(receive, arrival.payload, 0, arrival.arrived)) {
        eagerArrival = null;
        eagerReceive = receive;
      }
      owe(ArrivalPool.cost(arrival.bytes));
      if (creditDue > allowance) {
        // No poll may follow for long, and the program's next message must not overtake this.
        repay();
      }
    }
    pool.give(arrival);
  }

  /** Drops a whole message that no receive will want, so that its credit goes back. */
  void discard(Arrival arrival) {
    owe(ArrivalPool.cost(arrival.bytes));
    pool.give(arrival);
  }

  /** Returns whether that was less than before. An allowance never grows. */
  boolean lowerAllowance(long bytes) {
    boolean lower = bytes < allowance;
    if (lower) {
      allowance = bytes;
      hurry = allowance / 4 / MESSAGES_PER_REPAYMENT;
      repay();
    }
    return lower;
  }

  /** Gives back the credit that is owed. */
  void repay() {
    if (creditOwed > 0) {
      answers.control(Frames.CREDIT, creditOwed, 0);
    }
    creditOwed = 0;
    creditDue = allowance / 4;
  }

  void fail(Failure failure) {
    lost = failure;
    if (eagerReceive != null) {
      cleared.add(eagerReceive);
      eagerReceive = null;
    }
    cleared.forEach(receive -> engine.fail(receive, failure));
    cleared.clear();
  }

  private void owe(long credit) {
    creditOwed += credit;
    creditDue -= hurry;
    if (creditOwed >= creditDue) {
      creditDue = Long.MAX_VALUE;
      engine.repaySoon(this);
    }
  }

  private void onLongFrame(
      int kind, long context, long first, long second, Memory payload, long at, int bytes) {
    switch (kind) {
      case Frames.EAGER ->
          onEager(
              matcher.take(context, envelopeOf(first)), context, first, second, payload, at, bytes);
      case Frames.EAGER_REST -> {
        if (eagerReceive == null) {
          store(Objects.requireNonNull(eagerArrival), payload, at, bytes);
        } else if (deliver(eagerReceive, payload, at, bytes)) {
          eagerReceive = null;
        }
      }
      case Frames.DATA -> {
        if (deliver(cleared.element(), payload, at, bytes)) {
          cleared.remove();
        }
      }
      default -> onControl(kind, context, first, second);
    }
  }

  private void onControl(int kind, long context, long first, long second) {
    switch (kind) {
      case Frames.REQUEST_TO_SEND ->
          onRequestToSend(context, first, Frames.messageBytes(kind, second), Frames.handle(second));
      case Frames.CLEAR_TO_SEND -> answers.onClearToSend((int) first, second);
      case Frames.CREDIT -> answers.credit += first;
      case Frames.ALLOWANCE -> answers.lowerAllowance(first);
      case Frames.CANCEL -> onCancel((int) first);
      case Frames.CANCELLED -> answers.onCancelled((int) first);
      case Frames.NOTICE -> engine.peers.onNotice(peer, (int) first, second);
      default -> throw new IllegalStateException("peer " + peer + " sent a frame of kind " + kind);
    }
  }

  private void onEager(
      @Nullable Receive receive,
      long context,
      long header,
      long length,
      Memory from,
      long at,
      int bytes) {
    if (receive == null) {
      Arrival arrival = arrival(context, header, length, Arrival.EAGER);
      store(arrival, from, at, bytes);
      matcher.keep(arrival);
      return;
    }
    match(receive, envelopeOf(header), (int) (header >>> Integer.SIZE), length);
    if (!deliver(receive, from, at, bytes)) {
      eagerReceive = receive;
    }
    owe(ArrivalPool.cost(length));
  }

  private void onRequestToSend(long context, long header, long length, int handle) {
    Receive receive = matcher.take(context, envelopeOf(header));
    if (receive != null) {
      match(receive, envelopeOf(header), (int) (header >>> Integer.SIZE), length);
      clear(receive, handle);
      return;
    }
    if (handle >= requests.length) {
      requests = Arrays.copyOf(requests, 2 * handle + 2);
    }
    Arrival arrival = arrival(context, header, length, handle);
    requests[handle] = arrival;
    matcher.keep(arrival);
  }

  private void onCancel(int handle) {
    Arrival arrival = handle < requests.length ? requests[handle] : null;
    if (arrival != null && matcher.remove(arrival)) {
      requests[handle] = null;
      pool.give(arrival);
      answers.control(Frames.CANCELLED, handle, 0);
    }
  }

  private long envelopeOf(long header) {
    return peerInEnvelope | (header & Frames.TAG_MASK);
  }

  private Arrival arrival(long context, long header, long length, int handle) {
    Arrival arrival = pool.take(handle == Arrival.EAGER ? length : 0);
    arrival.context = context;
    arrival.envelope = envelopeOf(header);
    arrival.signature = (int) (header >>> Integer.SIZE);
    arrival.bytes = length;
    arrival.arrived = 0;
    arrival.handle = handle;
    return arrival;
  }

  private void store(Arrival arrival, Memory from, long at, int bytes) {
    from.copyTo(at, arrival.payload, arrival.arrived, bytes);
    arrival.arrived += bytes;
    eagerArrival = arrival.arrived < arrival.bytes ? arrival : null;
  }

  private static void match(Receive receive, long envelope, int signature, long length) {
    receive.envelope = envelope;
    receive.signature = signature;
    receive.bytes = length;
    receive.arrived = 0;
    boolean suits = signature == receive.expectedSignature && length <= receive.capacity;
    receive.refusal = suits ? null : receive.judge();
  }

  private void clear(Receive receive, int handle) {
    long wanted = receive.refusal == null ? receive.bytes : 0;
    answers.control(Frames.CLEAR_TO_SEND, handle, wanted);
    if (wanted == 0) {
      finish(receive);
    } else {
      cleared.add(receive);
    }
  }

  /** Returns whether that was the message's last piece. */
  private boolean deliver(Receive receive, Memory from, long at, long bytes) {
    if (bytes > 0 && receive.refusal == null) {
      receive.into.write(receive.at + receive.arrived, from, at, bytes);
    }
    receive.arrived += bytes;
    if (receive.arrived < receive.bytes) {
      return false;
    }
    finish(receive);
    return true;
  }

  private void finish(Receive receive) {
    receive.into = Payload.EMPTY;
    receive.failure = receive.refusal;
    engine.complete(receive);
  }
}
