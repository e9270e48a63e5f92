package jmpi.internal.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of the protocol, towards one peer. A message goes eagerly while it is small and
 * the peer's credit lasts. Any other makes a rendezvous: a request to send goes first, and the
 * payload follows once the peer has answered that it is clear to send. Only the engine's owner may
 * call it.
 */
public final class Outbox {
  private static final long EAGER_BYTES = 256 << 10;
  private static final Link NO_LINK = new NoLink();

  public final int peer;
  private final Engine engine;
  private Link link = NO_LINK;

  /** The bytes of eager messages that the peer will hold for this rank, and what is left of it. */
  private long allowance = Long.MAX_VALUE;

  long credit = Long.MAX_VALUE;

  private long eagerBytes;

  /** The longest message that can leave at once; negative while anything is ahead of it. */
  private long shortBytes = -1;

  /** How many have been written. */
  long frames;

  private final ControlQueue control = new ControlQueue();

  /** Eager messages and requests to send, in the order sent, which is what matching relies on. */
  private final SendQueue ordered = new SendQueue();

  private final Rendezvous rendezvous = new Rendezvous();
  private final SendQueue cleared = new SendQueue();

  /** Accepted by the link, which may still read their payloads. */
  private final SendQueue unflushed = new SendQueue();

  /** Whether the engine pumps this at every poll; if not, only a rendezvous can be pending. */
  private boolean behind;

  private @Nullable Failure lost;

  /** Stands in before a peer is connected, and afterwards so that its link can be collected. */
  private static final class NoLink implements Link {
    @Override
    public long offer(
        int kind, long context, long first, long second, Payload payload, long at, long bytes) {
      return FULL;
    }
  }

  Outbox(int peer, Engine engine) {
    this.peer = peer;
    this.engine = engine;
  }

  /** Does a standard send at once and with no {@link Send}, if it is short and nothing is ahead. */
  public boolean trySend(long context, int tag, int signature, Payload data, long at, long bytes) {
    long header = (long) signature << Integer.SIZE | tag;
    if (bytes > shortBytes || credit < ArrivalPool.LEAST_COST) {
      return false;
    }
    if (bytes > Long.BYTES || !data.contiguous) {
      return trySendPayload(context, header, data, at, bytes);
    }
    long word = data.memory.getWord(data.offset + at, (int) bytes);
    if (!link.offerHeader(Frames.WORD + (int) bytes, context, header, word)) {
      return false;
    }
    credit -= ArrivalPool.LEAST_COST;
    frames++;
    return true;
  }

  /**
   * Starts any send.
   *
   * @param mayBatch whether the link may hold it back for a moment, in case more follow
   */
  public void start(Send send, boolean mayBatch) {
    send.done = false;
    send.cancelled = false;
    send.outbox = this;
    try {
      long cost = ArrivalPool.cost(send.bytes);
      boolean eager = send.bytes <= eagerBytes && !send.synchronous;
      if (eager && cost > credit) {
        // A rank that only sends has not yet read the credit that came back.
        engine.read();
      }
      send.failure = lost != null ? lost : engine.peers.failureOf(peer, send.context);
      if (send.failure != null) {
        finish(send);
      } else if (eager && cost <= credit) {
        credit -= cost;
        begin(send, Frames.EAGER, mayBatch);
      } else {
        send.ifWithdrawn = null;
        rendezvous.add(send);
        begin(send, Frames.REQUEST_TO_SEND, mayBatch);
      }
    } catch (RuntimeException | Error e) {
      engine.crash = e;
      throw e;
    }
  }

  void connect(Link newLink) {
    link = newLink;
    fitShortBytes();
  }

  /** An allowance never grows. Credit may become negative, until enough has come back. */
  void lowerAllowance(long bytes) {
    if (bytes < allowance) {
      credit -= allowance - bytes;
      allowance = bytes;
      eagerBytes = Math.min(EAGER_BYTES, allowance / 4);
      fitShortBytes();
    }
  }

  /** Sends a frame that no message can hold up. */
  void control(int kind, long first, long second) {
    if (lost == null) {
      control.add(kind, first, second);
      frames += control.writeTo(link);
      if (!control.isEmpty() || !link.flush()) {
        fallBehind();
      }
    }
  }

  void onClearToSend(int handle, long wantedBytes) {
    Send send = rendezvous.remove(handle);
    if (wantedBytes == 0) {
      finish(send);
    } else {
      send.frame = Frames.DATA;
      cleared.add(send);
      fallBehind();
    }
  }

  void onCancelled(int handle) {
    Send send = rendezvous.remove(handle);
    if (send.ifWithdrawn != null) {
      send.failure = send.ifWithdrawn;
    } else {
      send.cancelled = true;
    }
    finish(send);
  }

  void cancel(Send send) {
    if (send.frame == Frames.EAGER && ordered.remove(send)) {
      credit += ArrivalPool.cost(send.bytes);
      send.cancelled = true;
      finish(send);
    } else if (send.frame == Frames.REQUEST_TO_SEND && rendezvous.contains(send)) {
      if (ordered.remove(send)) {
        onCancelled(send.handle);
      } else {
        control(Frames.CANCEL, send.handle, 0);
      }
    }
  }

  /**
   * Fails a context's sends that no receive has matched. The others go on, to keep frames whole.
   */
  void failContext(long context, Failure failure) {
    for (List<Send> sends : List.of(ordered.all(), rendezvous.all())) {
      for (Send send : sends) {
        boolean unmatched = send.frame == Frames.EAGER || send.frame == Frames.REQUEST_TO_SEND;
        if (send.context == context && unmatched && !send.done && send.failure == null) {
          send.failure = failure;
          cancel(send);
        }
      }
    }
  }

  /** Writes what the link has room for, and completes what has left. Returns whether any did. */
  boolean pump(boolean mayBatch) {
    if (lost != null) {
      return false;
    }
    long framesBefore = frames;
    frames += control.writeTo(link);
    // Nothing may overtake a cancellation, or its handle could name a later send.
    if (control.isEmpty()) {
      writeAll(ordered);
      writeAll(cleared);
    }
    boolean moved = frames != framesBefore;
    if (mayBatch ? link.flushLazily() : link.flush()) {
      for (Send send; (send = unflushed.first) != null; moved = true) {
        unflushed.remove(send);
        finish(send);
      }
    }
    return moved;
  }

  /** Whether there is nothing more to write, so that the engine need not pump it. */
  boolean hasCaughtUp() {
    behind =
        lost == null
            && !(control.isEmpty()
                && ordered.first == null
                && cleared.first == null
                && unflushed.first == null
                && link.flush());
    fitShortBytes();
    return !behind;
  }

  boolean hasWrittenMessages() {
    return ordered.first == null;
  }

  /** Whether the peer would get all that was sent, if this process ended now. */
  boolean isDrained() {
    return !behind && rendezvous.isEmpty() && link.isDrained();
  }

  /** Stops using the link, though the peer's last answers may still come. */
  void disconnect(Failure failure) {
    lost = failure;
    connect(NO_LINK);
  }

  /** Fails all that is pending, once no answer can come. */
  void fail(Failure failure) {
    control.clear();
    for (SendQueue queue : List.of(ordered, cleared, unflushed)) {
      for (Send send : queue.all()) {
        queue.remove(send);
        if (!rendezvous.contains(send)) {
          engine.fail(send, failure);
        }
      }
    }
    rendezvous.removeAll().forEach(send -> engine.fail(send, failure));
  }

  private boolean trySendPayload(long context, long header, Payload data, long at, long bytes) {
    long cost = ArrivalPool.cost(bytes);
    if (cost > credit
        || link.offer(Frames.EAGER, context, header, bytes, data, at, bytes) == Link.FULL) {
      return false;
    }
    credit -= cost;
    frames++;
    return true;
  }

  private void begin(Send send, int frame, boolean mayBatch) {
    send.frame = frame;
    send.written = 0;
    if (behind || !write(send)) {
      ordered.add(send);
      fallBehind();
      pump(mayBatch);
    } else if (frame == Frames.REQUEST_TO_SEND) {
      if (!link.flush()) {
        fallBehind();
      }
    } else if (mayBatch ? link.flushLazily() : link.flush()) {
      finish(send);
    } else {
      unflushed.add(send);
      fallBehind();
    }
  }

  private void writeAll(SendQueue queue) {
    for (Send send; (send = queue.first) != null && write(send); ) {
      queue.remove(send);
      if (send.frame != Frames.REQUEST_TO_SEND) {
        unflushed.add(send);
      }
    }
  }

  /** Writes a send's frames until the link is full. Returns whether that was all of them. */
  private boolean write(Send send) {
    boolean asking = send.frame == Frames.REQUEST_TO_SEND;
    long length = asking ? Frames.lengthAndHandle(send.bytes, send.handle) : send.bytes;
    long end = asking ? 0 : send.bytes;
    do {
      long at = send.at + send.written;
      long taken =
          link.offer(
              send.frame, send.context, send.header, length, send.data, at, end - send.written);
      if (taken == Link.FULL) {
        return false;
      }
      frames++;
      send.written += taken;
      if (send.frame == Frames.EAGER) {
        send.frame = Frames.EAGER_REST;
      }
    } while (send.written < end);
    return true;
  }

  private void finish(Send send) {
    send.data = Payload.EMPTY;
    engine.complete(send);
  }

  private void fallBehind() {
    if (!behind) {
      behind = true;
      shortBytes = -1;
      engine.pumpUntilCaughtUp(this);
    }
  }

  private void fitShortBytes() {
    shortBytes = behind ? -1 : Math.min(link.immediateBytes(), eagerBytes);
  }
}
