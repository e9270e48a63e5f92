package jmpi.internal.engine;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.matching.Envelope;
import jmpi.internal.matching.PostedQueue;
import jmpi.internal.matching.UnexpectedQueue;
import org.jspecify.annotations.Nullable;

/** The receives, probes and messages of one rank that still wait for each other. */
final class Matcher {
  interface Waiting {
    boolean test(int peer, long context);
  }

  private final PostedQueue<Receive> posted = new PostedQueue<>();
  private final UnexpectedQueue<Arrival> unexpected = new UnexpectedQueue<>();
  private final List<Probe> probes = new ArrayList<>();
  private final Completions completions;

  Matcher(Completions completions) {
    this.completions = completions;
  }

  @Nullable Receive takeReceive(long context, long envelope) {
    return posted.take(context, envelope);
  }

  /** Whether the receive that is next in line names this peer. */
  boolean expects(int peer) {
    Receive next = posted.nextInLine();
    return next != null && next.peer == peer;
  }

  @Nullable Arrival takeArrival(Receive receive) {
    Arrival arrival = unexpected.find(receive.context, receive.pattern);
    if (arrival != null) {
      unexpected.remove(arrival);
    }
    return arrival;
  }

  void post(Receive receive) {
    posted.add(receive);
  }

  void post(Probe probe) {
    probes.add(probe);
  }

  /** Keeps a message that no receive wants yet. */
  void keep(Arrival arrival) {
    if (probes.isEmpty() || !isClaimedByProbe(arrival)) {
      unexpected.add(arrival);
    }
  }

  /** Completes the probe if its message is here. */
  boolean tryProbe(Probe probe) {
    Arrival arrival = unexpected.find(probe.context, probe.pattern);
    if (arrival == null) {
      return false;
    }
    if (probe.claims) {
      unexpected.remove(arrival);
    }
    probe.found(arrival);
    completions.complete(probe);
    return true;
  }

  /** The messages that no receive wants yet. */
  List<Arrival> waiting() {
    return unexpected.items();
  }

  void cancel(Receive receive) {
    if (posted.remove(receive)) {
      completions.cancel(receive);
    }
  }

  @Nullable Arrival withdraw(int peer, int handle) {
    for (Arrival arrival : unexpected.items()) {
      if (arrival.peer == peer && arrival.handle == handle) {
        unexpected.remove(arrival);
        return arrival;
      }
    }
    return null;
  }

  /** Fails the receives and probes that wait with such a peer and context. */
  void fail(Waiting which, Failure failure) {
    for (Receive receive : posted.items()) {
      if (which.test(receive.peer, receive.context)) {
        posted.remove(receive);
        completions.fail(receive, failure);
      }
    }
    for (Probe probe : List.copyOf(probes)) {
      if (which.test(probe.peer, probe.context)) {
        probes.remove(probe);
        completions.fail(probe, failure);
      }
    }
  }

  /** Removes and returns some of the messages that wait. */
  List<Arrival> takeAll(Predicate<Arrival> which) {
    List<Arrival> taken = unexpected.items().stream().filter(which).toList();
    taken.forEach(unexpected::remove);
    return taken;
  }

  private boolean isClaimedByProbe(Arrival arrival) {
    for (Iterator<Probe> waiting = probes.iterator(); waiting.hasNext(); ) {
      Probe probe = waiting.next();
      if (probe.context == arrival.context()
          && Envelope.matches(probe.pattern, arrival.envelope())) {
        waiting.remove();
        probe.found(arrival);
        completions.complete(probe);
        if (probe.claims) {
          return true;
        }
      }
    }
    return false;
  }
}
