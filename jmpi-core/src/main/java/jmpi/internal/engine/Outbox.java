package jmpi.internal.engine;

import java.util.ArrayDeque;
import java.util.List;
import jmpi.internal.datatype.View;
import jmpi.internal.datatype.WordCopier;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.transport.Link;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of the protocol, towards one peer. A message goes eagerly while it is small and
 * the peer's credit lasts; any other is announced, and its payload follows once the peer clears it.
 */
final class Outbox {
  private static final long EAGER_BYTES = 256 << 10;

  private final Link link;
  private final Completions completions;
  private final Backlog backlog;
  private final long eagerBytes;
  private long shortBytes;
  private long credit;
  private long frames;

  private final WordCopier words = new WordCopier();
  private final ControlQueue control = new ControlQueue();

  /** Eager messages and announcements, in the order sent, which is what matching relies on. */
  private final ArrayDeque<Send> ordered = new ArrayDeque<>();

  private final Announced announced = new Announced();
  private final ArrayDeque<Send> cleared = new ArrayDeque<>();

  /** Accepted by the link, but not yet in the ring or the kernel. */
  private final ArrayDeque<Send> unflushed = new ArrayDeque<>();

  /** Whether this is in the backlog; if not, only {@link #announced} can hold anything. */
  private boolean behind;

  private @Nullable Failure lost;

  Outbox(Link link, long allowance, Completions completions, Backlog backlog) {
    this.link = link;
    this.completions = completions;
    this.backlog = backlog;
    this.credit = allowance;
    this.eagerBytes = Math.min(EAGER_BYTES, allowance / 4);
    this.shortBytes = Math.min(link.immediateBytes(), eagerBytes);
  }

  /** Whether only the lack of credit would keep this send from going eagerly. */
  boolean lacksCreditFor(Send send) {
    return send.bytes <= eagerBytes && ArrivalPool.cost(send.bytes) > credit;
  }

  /** Sends a short message in one frame, if nothing is in its way. */
  boolean trySend(long context, long envelope, View data, long at, long bytes) {
    if (bytes > shortBytes || behind) {
      return false;
    }
    long cost = ArrivalPool.cost(bytes);
    if (cost > credit) {
      return false;
    }
    int kind = Frames.EAGER;
    long second = bytes;
    long payloadBytes = bytes;
    if (bytes <= Long.BYTES) {
      kind = Frames.WORD + (int) bytes;
      second = words.read(data, at, (int) bytes);
      payloadBytes = 0;
    }
    if (link.offer(kind, context, envelope, second, data, at, payloadBytes) == Link.FULL) {
      return false;
    }
    credit -= cost;
    frames++;
    return true;
  }

  void start(Send send, boolean mayBatch) {
    if (lost != null) {
      completions.fail(send, lost);
      return;
    }
    long cost = ArrivalPool.cost(send.bytes);
    send.written = 0;
    if (send.bytes <= eagerBytes && cost <= credit && !send.synchronous) {
      credit -= cost;
      send.frame = Frames.EAGER;
    } else {
      announced.add(send);
      send.frame = Frames.ANNOUNCE;
    }
    if (behind || !write(send)) {
      ordered.add(send);
      catchUp(mayBatch);
    } else if (send.frame == Frames.ANNOUNCE) {
      flushOrFallBehind();
    } else if (mayBatch ? link.flushLazily() : link.flush()) {
      finish(send);
    } else {
      unflushed.add(send);
      fallBehind();
    }
  }

  void control(int kind, long first, long second) {
    if (lost == null) {
      control.add(kind, first, second);
      frames += control.writeTo(link);
      if (control.isEmpty()) {
        flushOrFallBehind();
      } else {
        fallBehind();
      }
    }
  }

  void onClear(int handle, long wantedBytes) {
    Send send = announced.remove(handle);
    if (wantedBytes == 0) {
      finish(send);
    } else {
      send.frame = Frames.DATA;
      cleared.add(send);
      fallBehind();
    }
  }

  void onCredit(long bytes) {
    credit += bytes;
  }

  void onWithdrawn(int handle) {
    completions.cancel(announced.remove(handle));
  }

  void cancel(Send send) {
    if (send.frame == Frames.EAGER && ordered.remove(send)) {
      credit += ArrivalPool.cost(send.bytes);
      completions.cancel(send);
    } else if (send.frame == Frames.ANNOUNCE && announced.contains(send)) {
      if (ordered.remove(send)) {
        onWithdrawn(send.handle);
      } else {
        control(Frames.WITHDRAW, send.handle, 0);
      }
    }
  }

  /**
   * Fails a context's sends that no receive has matched. The others go on, to keep frames whole.
   */
  void refuse(long context, Failure failure) {
    for (List<Send> sends : List.of(List.copyOf(ordered), announced.all())) {
      for (Send send : sends) {
        boolean unmatched = send.frame == Frames.EAGER || send.frame == Frames.ANNOUNCE;
        if (send.context == context && unmatched && !send.done && send.failure == null) {
          send.failure = failure;
          cancel(send);
        }
      }
    }
  }

  /** Writes what the link has room for, and completes what has left. */
  void pump(boolean mayBatch) {
    if (lost != null) {
      return;
    }
    frames += control.writeTo(link);
    // Nothing may overtake a withdrawal, or its handle could name a later send.
    if (control.isEmpty()) {
      writeAll(ordered);
      writeAll(cleared);
    }
    if (mayBatch ? link.flushLazily() : link.flush()) {
      for (Send send; (send = unflushed.poll()) != null; ) {
        finish(send);
      }
    }
  }

  /** Leaves the backlog if there is nothing more to write. */
  boolean hasCaughtUp() {
    behind =
        lost == null
            && !(control.isEmpty()
                && ordered.isEmpty()
                && cleared.isEmpty()
                && unflushed.isEmpty()
                && link.flush());
    return !behind;
  }

  boolean isDrained() {
    return !behind && announced.isEmpty();
  }

  long frames() {
    return frames;
  }

  /** Grows with every frame written and every send that has left. */
  long activity() {
    return 2 * frames - unflushed.size();
  }

  /** Stops using the link, though the peer's last answers may still come. */
  void mute(Failure failure) {
    lost = failure;
    shortBytes = -1;
  }

  void lose(Failure failure) {
    mute(failure);
    control.clear();
    ordered.removeIf(announced::contains);
    for (var sends : List.of(ordered, announced.removeAll(), cleared, unflushed)) {
      sends.forEach(send -> completions.fail(send, failure));
      sends.clear();
    }
  }

  private void writeAll(ArrayDeque<Send> queue) {
    for (Send send; (send = queue.peek()) != null && write(send); queue.poll()) {
      if (send.frame != Frames.ANNOUNCE) {
        unflushed.add(send);
      }
    }
  }

  /** Writes a send's frames until the link is full. Returns whether that was all of them. */
  private boolean write(Send send) {
    boolean announcing = send.frame == Frames.ANNOUNCE;
    long length = announcing ? Frames.announcement(send.bytes, send.handle) : send.bytes;
    long end = announcing ? 0 : send.bytes;
    do {
      long taken =
          link.offer(
              send.frame,
              send.context,
              send.envelope,
              length,
              send.data,
              send.at + send.written,
              end - send.written);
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
    send.data = View.EMPTY;
    completions.complete(send);
  }

  private void catchUp(boolean mayBatch) {
    fallBehind();
    pump(mayBatch);
  }

  private void flushOrFallBehind() {
    if (!link.flush()) {
      fallBehind();
    }
  }

  private void fallBehind() {
    if (!behind) {
      behind = true;
      backlog.add(this);
    }
  }
}
