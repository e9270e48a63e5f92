package jmpi.internal.engine;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import jmpi.MpiException.Kind;
import jmpi.internal.datatype.Bytes;
import jmpi.internal.datatype.View;
import jmpi.internal.datatype.WordCopier;
import jmpi.internal.engine.Operation.Failure;
import org.jspecify.annotations.Nullable;

/** The receiving half of the protocol, from one peer. */
final class Inbox {
  private static final long FIRST_LUMP_BYTES = 256 << 10;

  private final int peer;
  private final Outbox answers;
  private final Matcher matcher;
  private final ArrivalPool pool;
  private final Completions completions;
  private final WordCopier words = new WordCopier();

  /** Credit goes back in lumps, so that it costs few frames. */
  private final long largestLump;

  /**
   * Lumps start small and double, so that the JIT has seen some before it compiles this path and
   * the peer's, and need not do so again at the first.
   */
  private long creditLump;

  private long creditOwed;

  /** Where the rest of the latest eager message goes: at most one of the two. */
  private @Nullable Receive eagerReceive;

  private @Nullable Arrival eagerArrival;

  /** The peer sends the payloads of these in the order in which they were cleared. */
  private final ArrayDeque<Receive> cleared = new ArrayDeque<>();

  private @Nullable Failure lost;

  /** How many have come from the peer. */
  long frames;

  Inbox(
      int peer,
      long allowance,
      Outbox answers,
      Matcher matcher,
      ArrivalPool pool,
      Completions completions) {
    this.peer = peer;
    this.largestLump = allowance / 4;
    this.creditLump = Math.min(FIRST_LUMP_BYTES, largestLump);
    this.answers = answers;
    this.matcher = matcher;
    this.pool = pool;
    this.completions = completions;
  }

  void onEager(long context, long envelope, long length, MemorySegment from, long at, int bytes) {
    Receive receive = matcher.takeReceive(context, envelope);
    if (receive == null) {
      keep(context, envelope, length, from, at, bytes);
      return;
    }
    receive.match(envelope, length);
    if (!deliver(receive, from, at, bytes)) {
      eagerReceive = receive;
    }
    repay(length);
  }

  void onWord(long context, long envelope, long word, int bytes) {
    Receive receive = matcher.takeReceive(context, envelope);
    if (receive == null) {
      keep(context, envelope, bytes, words.memoryOf(word), 0, bytes);
      return;
    }
    receive.match(envelope, bytes);
    if (receive.fits()) {
      words.write(word, receive.sink, receive.at, bytes);
    }
    finish(receive);
    repay(bytes);
  }

  void onEagerRest(MemorySegment from, long at, int bytes) {
    if (eagerReceive == null) {
      store(Objects.requireNonNull(eagerArrival), from, at, bytes);
    } else if (deliver(eagerReceive, from, at, bytes)) {
      eagerReceive = null;
    }
  }

  void onAnnounce(long context, long envelope, long length, int handle) {
    Receive receive = matcher.takeReceive(context, envelope);
    if (receive == null) {
      matcher.keep(arrival(context, envelope, length, handle));
    } else {
      receive.match(envelope, length);
      clear(receive, handle);
    }
  }

  void onData(MemorySegment from, long at, int bytes) {
    if (deliver(cleared.element(), from, at, bytes)) {
      cleared.remove();
    }
  }

  void onWithdraw(int handle) {
    Arrival arrival = matcher.withdraw(peer, handle);
    if (arrival != null) {
      pool.give(arrival);
      answers.control(Frames.WITHDRAWN, handle, 0);
    }
  }

  /** Gives a message that came early, and perhaps only in part, to its receive. */
  void receive(Arrival arrival, Receive receive) {
    receive.match(arrival.envelope(), arrival.bytes);
    if (lost != null && !arrival.isWhole()) {
      completions.fail(receive, lost);
    } else if (arrival.handle != Arrival.EAGER) {
      clear(receive, arrival.handle);
    } else {
      if (!deliver(receive, arrival.payload, 0, arrival.arrived)) {
        eagerArrival = null;
        eagerReceive = receive;
      }
      repay(arrival.bytes);
    }
    pool.give(arrival);
  }

  @Nullable Failure lost() {
    return lost;
  }

  void lose(Failure failure) {
    lost = failure;
    if (eagerReceive != null) {
      cleared.add(eagerReceive);
      eagerReceive = null;
    }
    cleared.forEach(receive -> completions.fail(receive, failure));
    cleared.clear();
  }

  private void keep(
      long context, long envelope, long length, MemorySegment from, long at, int bytes) {
    Arrival arrival = arrival(context, envelope, length, Arrival.EAGER);
    store(arrival, from, at, bytes);
    matcher.keep(arrival);
  }

  private Arrival arrival(long context, long envelope, long length, int handle) {
    Arrival arrival = pool.take(handle == Arrival.EAGER ? length : 0);
    arrival.address(context, envelope);
    arrival.peer = peer;
    arrival.bytes = length;
    arrival.arrived = 0;
    arrival.handle = handle;
    return arrival;
  }

  private void store(Arrival arrival, MemorySegment from, long at, int bytes) {
    Bytes.copy(from, at, arrival.payload, arrival.arrived, bytes);
    arrival.arrived += bytes;
    eagerArrival = arrival.arrived < arrival.bytes ? arrival : null;
  }

  private void clear(Receive receive, int handle) {
    long wanted = receive.fits() ? receive.bytes : 0;
    answers.control(Frames.CLEAR, handle, wanted);
    if (wanted == 0) {
      finish(receive);
    } else {
      cleared.add(receive);
    }
  }

  /** Returns whether that was the message's last piece. */
  private boolean deliver(Receive receive, MemorySegment from, long at, long bytes) {
    if (bytes > 0 && receive.fits()) {
      receive.sink.write(receive.at + receive.arrived, from, at, bytes);
    }
    receive.arrived += bytes;
    if (receive.arrived < receive.bytes) {
      return false;
    }
    finish(receive);
    return true;
  }

  private void finish(Receive receive) {
    receive.sink = View.EMPTY;
    if (receive.fits()) {
      completions.complete(receive);
    } else {
      completions.fail(receive, truncation(receive));
    }
  }

  private static Failure truncation(Receive receive) {
    return new Failure(
        Kind.TRUNCATED,
        "the message from rank %d with tag %d has %d bytes, but the receive buffer holds %d"
            .formatted(receive.source(), receive.tag(), receive.bytes, receive.capacity));
  }

  private void repay(long length) {
    creditOwed += ArrivalPool.cost(length);
    if (creditOwed >= creditLump) {
      answers.control(Frames.CREDIT, creditOwed, 0);
      creditOwed = 0;
      creditLump = Math.min(2 * creditLump, largestLump);
    }
  }
}
