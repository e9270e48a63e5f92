package jmpi.internal.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jmpi.internal.datatype.View;
import jmpi.internal.engine.Operation.Failure;
import jmpi.internal.transport.Link;
import jmpi.internal.transport.Transport;
import org.jspecify.annotations.Nullable;

/** Whom an engine talks to, as that changes. Only the engine's owner may call it. */
public final class Peers {
  /** Told from within a poll, so it may send and fail operations, but not remove a peer. */
  public interface Listener {
    /** A transport can no longer reach a peer. */
    void unreachable(int peer, String cause, boolean saidFarewell);

    void revoked(int peer, long context);
  }

  /** What a departed peer's link becomes, so that the real one can be collected. */
  private static final class NoLink implements Link {
    @Override
    public long offer(
        int kind, long context, long first, long second, View payload, long at, long bytes) {
      return FULL;
    }
  }

  final Protocol protocol;
  private final List<Transport> transports = new ArrayList<>();
  private final Map<Integer, Link> links = new HashMap<>();
  private final BitSet departed = new BitSet();
  private final BitSet leaving = new BitSet();
  private @Nullable Listener listener;

  Peers(Completions completions) {
    protocol = new Protocol(completions, this);
  }

  public void listen(Listener newListener) {
    listener = newListener;
  }

  public void add(Transport transport) {
    transports.add(transport);
    protocol.use(transports);
  }

  /**
   * Adds a peer that is not {@linkplain #isKnown known}.
   *
   * @param sendAllowance the bytes of eager messages that the peer will hold for this rank
   * @param receiveAllowance the same the other way
   */
  public void add(int peer, Link link, long sendAllowance, long receiveAllowance) {
    links.put(peer, link);
    protocol.setPeer(peer, link, sendAllowance, receiveAllowance);
  }

  /** Whether a peer has been added or has departed. */
  public boolean isKnown(int peer) {
    return links.containsKey(peer) || departed.get(peer);
  }

  public boolean hasDeparted(int peer) {
    return departed.get(peer);
  }

  /** The peers that have been added and have not departed, this rank included. */
  public List<Integer> present() {
    return List.copyOf(links.keySet());
  }

  /**
   * Gives up a peer that writes no more. Its whole messages can still be received; all else that
   * names it fails, now and later.
   */
  public void depart(int peer, Failure failure) {
    departed.set(peer);
    boolean linked = links.remove(peer) != null;
    if (linked) {
      // Completes the sends that the peer has taken.
      protocol.outbox(peer).pump(false);
      protocol.outbox(peer).mute(failure);
    }
    for (Transport transport : List.copyOf(transports)) {
      transport.drop(peer);
      if (transport.isSpent()) {
        transports.remove(transport);
        protocol.use(transports);
        transport.close();
      }
    }
    if (linked) {
      lose(peer, failure);
    }
    protocol.setPeer(peer, new NoLink(), 0, 0);
    lose(peer, failure);
    protocol.refusals();
    protocol.matcher().fail((named, _) -> named == peer, failure);
    protocol.matcher().takeAll(arrival -> arrival.peer == peer && !arrival.isWhole());
    discardRefused();
  }

  /** Fails all in a context that waits for its match, now and later. */
  public void refuse(long context, Failure failure) {
    protocol.refusals().everything.put(context, failure);
    protocol.matcher().fail((_, waitsIn) -> waitsIn == context, failure);
    for (int peer : links.keySet()) {
      protocol.outbox(peer).refuse(context, failure);
    }
    discardRefused();
  }

  /** Fails a context's receives and probes from any source, until {@link #allowWildcards}. */
  public void refuseWildcards(long context, Failure failure) {
    protocol.refusals().wildcards.put(context, failure);
    protocol.matcher().fail((peer, in) -> peer == Receive.ANY_PEER && in == context, failure);
  }

  public void allowWildcards(long context) {
    protocol.refusals().wildcards.remove(context);
  }

  /** Receives into nothing what has come in refused contexts, so that its credit goes back. */
  public void discardRefused() {
    Map<Long, Failure> refused = protocol.refusals().everything;
    for (Arrival arrival :
        protocol.matcher().takeAll(it -> it.isWhole() && refused.containsKey(it.context()))) {
      protocol.inbox(arrival.peer).receive(arrival, new Receive());
    }
  }

  public void sendRevoke(int peer, long context) {
    protocol.outbox(peer).control(Frames.REVOKE, context, 0);
  }

  public void sendFarewell(int peer) {
    protocol.outbox(peer).control(Frames.FAREWELL, 0, 0);
  }

  /** Makes the link connect now, so that its end would be noticed. */
  public void touch(int peer) {
    protocol.outbox(peer).control(Frames.CREDIT, 0, 0);
  }

  /** Whether a peer would get all that it still wants, if this process ended now. */
  public boolean isDrained(int peer) {
    Link link = links.get(peer);
    return link == null
        || leaving.get(peer)
        || (protocol.outbox(peer).isDrained() && link.isDrained());
  }

  boolean isDrained() {
    boolean drained = true;
    for (int peer : links.keySet()) {
      drained &= isDrained(peer);
    }
    return drained;
  }

  void onUnreachable(int peer, String cause) {
    if (listener != null && !departed.get(peer)) {
      listener.unreachable(peer, cause, leaving.get(peer));
    }
  }

  void onRevoke(int peer, long context) {
    if (listener != null) {
      listener.revoked(peer, context);
    }
  }

  void onFarewell(int peer) {
    leaving.set(peer);
  }

  private void lose(int peer, Failure failure) {
    protocol.outbox(peer).lose(failure);
    protocol.inbox(peer).lose(failure);
  }
}
