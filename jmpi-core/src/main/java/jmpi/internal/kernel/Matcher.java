package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Pairs one rank's messages with its receives and probes, in MPI's order and in constant time. Only
 * the engine's owner may call it.
 */
public final class Matcher {
  /** Picks receives and probes. The peer may be {@link Envelope#ANY}. */
  interface Selection {
    boolean includes(int peer, long context);
  }

  private final Engine engine;
  private final PostedIndex passedOver = new PostedIndex();
  private final UnexpectedQueue unexpected = new UnexpectedQueue();
  private final List<Probe> probes = new ArrayList<>();

  /** While messages come in the order posted, receives wait in this list and need no hashing. */
  @Nullable Receive first;

  private @Nullable Receive last;

  /** The unexpected messages, and one more for each peer or context that has ever failed. */
  private long obstacles;

  Matcher(Engine engine) {
    this.engine = engine;
  }

  public void post(Receive receive) {
    receive.done = false;
    receive.cancelled = false;
    receive.failure = null;
    if (obstacles != 0 && isSettledAtOnce(receive)) {
      return;
    }
    if (last == null) {
      first = receive;
    } else {
      last.next = receive;
    }
    last = receive;
  }

  /** Removes and returns the receive that a message belongs to. */
  @Nullable Receive take(long context, long envelope) {
    Receive receive = first;
    if (receive == null
        || receive.context != context
        || passedOver.size != 0
        || (receive.pattern != envelope && !Envelope.matches(receive.pattern, envelope))) {
      return search(context, envelope);
    }
    first = receive.next;
    if (first == null) {
      last = null;
    } else {
      receive.next = null;
    }
    return receive;
  }

  /** Starts to receive the message that a probe has claimed. */
  public void receiveClaimed(Probe claim, Receive receive) {
    Arrival arrival = Objects.requireNonNull(claim.claimed);
    claim.claimed = null;
    engine.peers.inbox(arrival.peer()).receive(arrival, receive);
  }

  public void post(Probe probe) {
    if (!tryProbe(probe)) {
      probes.add(probe);
    }
  }

  /** Completes the probe if its message is here or can never come, and returns whether it did. */
  public boolean tryProbe(Probe probe) {
    Arrival arrival = unexpected.find(probe.context, probe.pattern);
    if (arrival == null) {
      return obstacles != 0 && refuses(probe, probe.context, probe.pattern);
    }
    if (probe.claims) {
      remove(arrival);
    }
    probe.found(arrival);
    engine.complete(probe);
    return true;
  }

  /** Keeps a message that no receive wants yet. */
  void keep(Arrival arrival) {
    if (probes.isEmpty() || !isClaimedByProbe(arrival)) {
      unexpected.add(arrival);
      obstacles++;
    }
  }

  /** Takes a message out of the queue, and returns false if a probe has claimed it. */
  boolean remove(Arrival arrival) {
    boolean queued = unexpected.remove(arrival);
    obstacles -= queued ? 1 : 0;
    return queued;
  }

  /** The messages that no receive wants yet. */
  List<Arrival> unexpected() {
    return unexpected.items();
  }

  /** The receives that wait for a message. */
  List<Receive> posted() {
    passOverAll();
    return passedOver.items();
  }

  boolean isPosted(Receive receive) {
    passOverAll();
    return receive.entry != null && receive.entry.queued;
  }

  /** Forgets a receive or a probe. */
  void withdraw(Operation operation) {
    if (operation instanceof Receive receive) {
      passOverAll();
      passedOver.remove(receive);
    } else if (operation instanceof Probe probe) {
      probes.remove(probe);
    }
  }

  void cancel(Receive receive) {
    passOverAll();
    if (passedOver.remove(receive)) {
      receive.cancelled = true;
      engine.complete(receive);
    }
  }

  /** Fails some receives and probes, and from now on asks {@link Peers} about each new one. */
  void fail(Selection which, Failure failure) {
    obstacles++;
    for (Receive receive : posted()) {
      if (which.includes(Envelope.peer(receive.pattern), receive.context)) {
        passedOver.remove(receive);
        engine.fail(receive, failure);
      }
    }
    for (Probe probe : List.copyOf(probes)) {
      if (which.includes(Envelope.peer(probe.pattern), probe.context)) {
        probes.remove(probe);
        engine.fail(probe, failure);
      }
    }
  }

  private boolean isSettledAtOnce(Receive receive) {
    Arrival arrival = unexpected.find(receive.context, receive.pattern);
    if (arrival == null) {
      return refuses(receive, receive.context, receive.pattern);
    }
    remove(arrival);
    engine.peers.inbox(arrival.peer()).receive(arrival, receive);
    return true;
  }

  /** Fails an operation that could never end. */
  private boolean refuses(Operation operation, long context, long pattern) {
    Failure failure = engine.peers.failureOf(Envelope.peer(pattern), context);
    if (failure != null) {
      engine.fail(operation, failure);
    }
    return failure != null;
  }

  private @Nullable Receive search(long context, long envelope) {
    Receive older = passedOver.size == 0 ? null : passedOver.take(context, envelope);
    Receive receive = first;
    if (older != null || receive == null) {
      return older;
    }
    if (receive.context == context && Envelope.matches(receive.pattern, envelope)) {
      removeFirst(receive);
      return receive;
    }
    passOverAll();
    return passedOver.take(context, envelope);
  }

  private void passOverAll() {
    for (Receive receive; (receive = first) != null; ) {
      removeFirst(receive);
      passedOver.add(receive);
    }
  }

  private void removeFirst(Receive receive) {
    first = receive.next;
    receive.next = null;
    if (first == null) {
      last = null;
    }
  }

  private boolean isClaimedByProbe(Arrival arrival) {
    for (Iterator<Probe> waiting = probes.iterator(); waiting.hasNext(); ) {
      Probe probe = waiting.next();
      if (probe.context == arrival.context && Envelope.matches(probe.pattern, arrival.envelope)) {
        waiting.remove();
        probe.found(arrival);
        engine.complete(probe);
        if (probe.claims) {
          return true;
        }
      }
    }
    return false;
  }
}
