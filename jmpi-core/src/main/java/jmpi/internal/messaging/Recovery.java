package jmpi.internal.messaging;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import jmpi.MpiException.Kind;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Failure;
import jmpi.internal.kernel.Peers;
import org.jspecify.annotations.Nullable;

/**
 * Tells a rank's communicators of lost members and of revocations, so that none of their calls
 * waits for what cannot come. Only the engine's owner may call it, unless a method says otherwise.
 */
public final class Recovery {
  /** Weak, since programs may drop a communicator without closing it. */
  private static final class Watch extends WeakReference<Scope> {
    final long context;
    final int[] members;
    final BitSet acknowledged = new BitSet(0);
    boolean failsWholly;

    /** Who revoked it, as long as that rank may have told only some of the members. */
    int revoker = NOBODY;

    Watch(Scope scope, int[] members, ReferenceQueue<Scope> dropped) {
      super(scope, dropped);
      this.context = scope.context;
      this.members = members;
    }
  }

  private static final int NOBODY = -1;

  /**
   * How many damaged communicators are remembered once closed, to drop their late messages and to
   * pass their revocation on. It also bounds the revocations of those that this rank does not have.
   */
  private static final int HISTORY = 1024;

  private final int self;
  private final Engine engine;
  private final Peers peers;
  private final Map<Long, Watch> watches = new HashMap<>();
  private final ReferenceQueue<Scope> dropped = new ReferenceQueue<>();
  private final Map<Integer, Failure> losses = new HashMap<>();

  /** Who revoked each context that this rank has not made yet, or has dropped; oldest first. */
  private final SequencedMap<Long, Integer> earlyRevocations = new LinkedHashMap<>();

  private final ArrayDeque<Watch> damaged = new ArrayDeque<>();
  private final List<Runnable> relays = new ArrayList<>();

  Recovery(int self, Engine engine) {
    this.self = self;
    this.engine = engine;
    this.peers = engine.peers;
  }

  /** Registers a new communicator, with the peers of both its groups. Takes the engine itself. */
  public void watch(Scope scope, int[] members) {
    Watch watch = new Watch(scope, members, dropped);
    engine.enter();
    try {
      for (Reference<?> gone; (gone = dropped.poll()) != null; ) {
        watches.remove(((Watch) gone).context);
      }
      watches.put(watch.context, watch);
      for (int rank = 0; !losses.isEmpty() && rank < members.length; rank++) {
        strike(watch, rank);
      }
      Integer revoker = earlyRevocations.remove(watch.context);
      if (revoker != null) {
        revoke(watch.context, revoker);
      }
    } finally {
      engine.leave();
    }
  }

  /** Makes any member's loss fail all of a communicator's calls, as a window needs. */
  public void failWhollyOnLoss(Scope scope) {
    Watch watch = watchOf(scope);
    watch.failsWholly = true;
    for (int rank = 0; !losses.isEmpty() && rank < watch.members.length; rank++) {
      strike(watch, rank);
    }
  }

  /** Gives up a peer that has failed. */
  public void lose(int peer, Failure failure) {
    if (peers.hasFailed(peer)) {
      return;
    }
    peers.failPeer(peer, failure);
    losses.put(peer, failure);
    for (Watch watch : watches.values()) {
      for (int rank = 0; rank < watch.members.length; rank++) {
        if (watch.members[rank] == peer) {
          strike(watch, rank);
        }
      }
    }
    damaged.forEach(this::relayRevocation);
    runRelays();
  }

  /** Gives up a peer that has done its part, so that only calls which name it fail. */
  public void release(int peer, Failure failure) {
    if (!peers.hasFailed(peer)) {
      peers.failPeer(peer, failure);
      runRelays();
    }
  }

  /** Revokes a context, on the word of a peer or of this rank. */
  public void revoke(long context, int revoker) {
    Watch watch = watches.get(context);
    Scope scope = watch == null ? null : watch.get();
    if (watch == null || scope == null) {
      earlyRevocations.put(context, revoker);
      if (earlyRevocations.size() > HISTORY) {
        earlyRevocations.pollFirstEntry();
      }
    } else if (!scope.isRevoked()) {
      String who = scope.endpoint().directory().describe(revoker);
      refuse(watch, scope, new Failure(Kind.REVOKED, who + " has revoked the communicator"), true);
      watch.revoker = revoker;
      relayRevocation(watch);
    }
  }

  /**
   * Keeps an action that passes on what a departed rank told this one and perhaps not all. Once any
   * peer is lost it runs now and at every departure.
   */
  public void relay(Runnable action) {
    relays.add(action);
    if (!losses.isEmpty()) {
      action.run();
    }
  }

  /** Whether any communicator has lost a member or been revoked. */
  public boolean hasSeenDamage() {
    return !losses.isEmpty() || !damaged.isEmpty() || !earlyRevocations.isEmpty();
  }

  /** The ranks of a communicator that this rank knows to be lost. */
  public BitSet lostRanks(Scope scope) {
    int[] members = watchOf(scope).members;
    BitSet lost = new BitSet();
    for (int rank = 0; rank < members.length; rank++) {
      lost.set(rank, losses.containsKey(members[rank]));
    }
    return lost;
  }

  /** The ranks whose loss no longer fails receives from any source; not to be changed. */
  public BitSet acknowledged(Scope scope) {
    return watchOf(scope).acknowledged;
  }

  /** The ranks must include all of {@link #lostRanks}. */
  public void acknowledge(Scope scope, BitSet ranks) {
    acknowledged(scope).or(ranks);
    peers.allowWildcards(scope.context);
  }

  /** The communicator that any context belongs to, if it is still in use. */
  @Nullable Scope scopeOf(long context) {
    Watch watch = watches.get(Scope.firstContextOf(context));
    return watch == null ? null : watch.get();
  }

  private Watch watchOf(Scope scope) {
    return Objects.requireNonNull(watches.get(scope.context));
  }

  private void strike(Watch watch, int rank) {
    Scope scope = watch.get();
    Failure failure = losses.get(watch.members[rank]);
    if (scope != null && failure != null && !scope.isRevoked()) {
      refuse(watch, scope, failure, watch.failsWholly);
      if (!watch.acknowledged.get(rank) && scope.canName(watch.members[rank])) {
        peers.failWildcards(watch.context, failure);
      }
    }
  }

  private void refuse(Watch watch, Scope scope, Failure failure, boolean wholly) {
    if (!scope.isDamaged()) {
      damaged.add(watch);
      // Two for each that comes, so that those which stay open hold up nothing.
      forgetOldest();
      forgetOldest();
    }
    scope.damage(failure, wholly);
    if (wholly) {
      peers.failContext(scope.context, failure);
      // Observers talk in the complements of the contexts, and may hold a call until they hear.
      for (int lane = 0; lane < Scope.LANES; lane++) {
        peers.failContext(~(scope.context + lane), failure);
      }
    }
    peers.failContext(scope.collectiveContext(), failure);
    peers.failContext(scope.negotiationContext(), failure);
  }

  private void forgetOldest() {
    if (damaged.size() <= HISTORY) {
      return;
    }
    Watch oldest = damaged.remove();
    Scope scope = oldest.get();
    if (scope != null && !scope.isClosed()) {
      damaged.add(oldest);
      return;
    }
    for (int lane = 0; lane < Scope.LANES; lane++) {
      peers.forgetContext(oldest.context + lane);
      peers.forgetContext(~(oldest.context + lane));
    }
  }

  /** Tells all members, if this rank is the revoker or has lost it. */
  private void relayRevocation(Watch watch) {
    if (watch.revoker == self || losses.containsKey(watch.revoker)) {
      watch.revoker = NOBODY;
      for (int peer : watch.members) {
        if (peer != self) {
          peers.notify(peer, Notices.REVOKE, watch.context);
        }
      }
      engine.hurry();
    }
  }

  private void runRelays() {
    if (!losses.isEmpty()) {
      List.copyOf(relays).forEach(Runnable::run);
      engine.hurry();
    }
  }
}
