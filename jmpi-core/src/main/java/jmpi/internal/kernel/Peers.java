package jmpi.internal.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whom an engine talks to, as that changes, and the two ways by which failure enters it: {@link
 * #failPeer} and {@link #failContext}. Only the engine's owner may call it, except for {@link
 * #outbox}.
 */
public final class Peers {
  /** Told from within a poll, so it may send and fail contexts, but not fail a peer. */
  public interface Handler {
    /** A transport can no longer reach a peer. */
    void unreachable(int peer, String cause);

    /** Takes what a peer gave to {@link #notify}. */
    void notice(int peer, int subject, long value);
  }

  private static final int MOST_SPARE_IDS = 1024;

  private final Engine engine;
  private final ArrivalPool pool = new ArrivalPool();

  /** By peer id. An id that this rank has not met has no entry. */
  private volatile @Nullable Peer[] byId = {};

  private final Set<Integer> present = new LinkedHashSet<>();
  private final BitSet failed = new BitSet();
  private final Map<Long, Failure> failedContexts = new HashMap<>();
  private final Map<Long, Failure> failedWildcards = new HashMap<>();
  private boolean anyFailure;
  private @Nullable Handler handler;

  private static final class Peer {
    final Outbox outbox;
    final Inbox inbox;

    /** Whether it wants nothing more, so that nobody need wait for it to take what is left. */
    boolean leaving;

    Peer(int id, Engine engine, ArrivalPool pool) {
      outbox = new Outbox(id, engine);
      inbox = new Inbox(id, engine, pool, outbox);
    }
  }

  Peers(Engine engine) {
    this.engine = engine;
  }

  public void handleWith(Handler newHandler) {
    handler = newHandler;
  }

  /** Polls a transport from now on. */
  public void add(Transport transport) {
    Transport[] more = Arrays.copyOf(engine.transports, engine.transports.length + 1);
    more[more.length - 1] = transport;
    engine.transports = more;
  }

  /** A peer keeps its outbox for life, so a communicator can hold it. Any thread may ask. */
  public Outbox outbox(int peer) {
    return of(peer).outbox;
  }

  /** Where a transport is to deliver a peer's frames. */
  public FrameSink sink(int peer) {
    return of(peer).inbox;
  }

  /** Adds a peer that is not {@linkplain #isKnown known}, once its allowances are set. */
  public void connect(int peer, Link link) {
    present.add(peer);
    outbox(peer).connect(link);
  }

  /**
   * Sets or lowers the allowances that both sides know of.
   *
   * @param toSend the bytes of eager messages that the peer will hold for this rank
   * @param toReceive the same the other way
   */
  public void allow(int peer, long toSend, long toReceive) {
    outbox(peer).lowerAllowance(toSend);
    inbox(peer).lowerAllowance(toReceive);
  }

  /** Tells every peer that is allowed more than this of its new allowance. */
  public void allowAtMost(long toReceive) {
    for (int peer : present) {
      if (inbox(peer).lowerAllowance(toReceive)) {
        outbox(peer).control(Frames.ALLOWANCE, toReceive, 0);
      }
    }
  }

  /** Whether a peer has been connected or has failed. */
  public boolean isKnown(int peer) {
    return present.contains(peer) || failed.get(peer);
  }

  public boolean hasFailed(int peer) {
    return failed.get(peer);
  }

  /** The peers that have been connected and have not failed, this rank included. */
  public List<Integer> present() {
    return List.copyOf(present);
  }

  /**
   * Gives up a peer that writes no more. Its whole messages can still be received; all else that
   * names it fails, now and later.
   */
  public void failPeer(int peer, Failure failure) {
    failed.set(peer);
    present.remove(peer);
    anyFailure = true;
    // Completes the sends that the peer has taken.
    outbox(peer).pump(false);
    outbox(peer).disconnect(failure);
    for (Transport transport : engine.transports) {
      transport.drop(peer);
      if (transport.isSpent()) {
        engine.transports =
            Stream.of(engine.transports)
                .filter(it -> !it.equals(transport))
                .toArray(Transport[]::new);
        transport.close();
      }
    }
    outbox(peer).fail(failure);
    inbox(peer).fail(failure);
    engine.matcher.fail((named, _) -> named == peer, failure);
    for (Arrival arrival : engine.matcher.unexpected()) {
      if (arrival.peer() == peer && !arrival.isWhole()) {
        engine.matcher.remove(arrival);
      }
    }
    discardRefused();
  }

  /** Fails all in a context that waits for its match, now and later. */
  public void failContext(long context, Failure failure) {
    failedContexts.put(context, failure);
    anyFailure = true;
    engine.matcher.fail((_, waitsIn) -> waitsIn == context, failure);
    for (int peer : present) {
      outbox(peer).failContext(context, failure);
    }
    discardRefused();
  }

  /** Fails a context's receives and probes from any source, until {@link #allowWildcards}. */
  public void failWildcards(long context, Failure failure) {
    failedWildcards.put(context, failure);
    anyFailure = true;
    engine.matcher.fail((peer, in) -> peer == Envelope.ANY && in == context, failure);
  }

  public void allowWildcards(long context) {
    failedWildcards.remove(context);
  }

  /** Undoes any failing of a context that nothing uses any more. */
  public void forgetContext(long context) {
    failedContexts.remove(context);
    failedWildcards.remove(context);
  }

  /** Drops what has come in failed contexts, so that its credit goes back. */
  public void discardRefused() {
    for (Arrival arrival : engine.matcher.unexpected()) {
      if (arrival.isWhole() && failedContexts.containsKey(arrival.context)) {
        engine.matcher.remove(arrival);
        inbox(arrival.peer()).discard(arrival);
      }
    }
  }

  /**
   * Sends two words to a peer's {@link Handler}. They need no credit, and may overtake messages.
   */
  public void notify(int peer, int subject, long value) {
    outbox(peer).control(Frames.NOTICE, subject, value);
  }

  /** Whether a notice would now arrive behind every message's envelope. */
  public boolean hasWrittenMessages(int peer) {
    return outbox(peer).hasWrittenMessages();
  }

  /** Makes the link connect now, so that its end would be noticed. */
  public void touch(int peer) {
    outbox(peer).control(Frames.CREDIT, 0, 0);
  }

  /** Notes that a peer wants nothing more from this rank. */
  public void markLeaving(int peer) {
    of(peer).leaving = true;
  }

  public boolean isLeaving(int peer) {
    return of(peer).leaving;
  }

  /** Whether a peer would get all that it still wants, if this process ended now. */
  public boolean isDrained(int peer) {
    return failed.get(peer) || isLeaving(peer) || outbox(peer).isDrained();
  }

  boolean isDrained() {
    boolean drained = true;
    for (int peer : present) {
      drained &= isDrained(peer);
    }
    return drained;
  }

  boolean hasOthers() {
    return present.size() > 1;
  }

  Inbox inbox(int peer) {
    return of(peer).inbox;
  }

  /** Why nothing new can pass with a peer, or from {@link Envelope#ANY}, in a context. */
  @Nullable Failure failureOf(int peer, long context) {
    if (!anyFailure) {
      return null;
    }
    Failure failure = failedContexts.isEmpty() ? null : failedContexts.get(context);
    if (failure != null) {
      return failure;
    }
    return peer == Envelope.ANY ? failedWildcards.get(context) : inbox(peer).lost;
  }

  public List<EngineState.Traffic> traffic() {
    List<EngineState.Traffic> traffic = new ArrayList<>();
    for (int id : present) {
      Peer peer = of(id);
      if (peer.outbox.frames != 0 || peer.inbox.frames != 0) {
        traffic.add(new EngineState.Traffic(id, peer.outbox.frames, peer.inbox.frames));
      }
    }
    return traffic;
  }

  void onUnreachable(int peer, String cause) {
    if (handler != null && !failed.get(peer)) {
      handler.unreachable(peer, cause);
    }
  }

  void onNotice(int peer, int subject, long value) {
    if (handler != null) {
      handler.notice(peer, subject, value);
    }
  }

  private Peer of(int id) {
    @Nullable Peer[] known = byId;
    Peer peer = id < known.length ? known[id] : null;
    return peer != null ? peer : create(id);
  }

  private synchronized Peer create(int id) {
    if (id >= byId.length) {
      byId = Arrays.copyOf(byId, id + 1 + Math.min(id, MOST_SPARE_IDS));
    }
    Peer peer = byId[id];
    if (peer == null) {
      peer = new Peer(id, engine, pool);
      byId[id] = peer;
    }
    return peer;
  }
}
