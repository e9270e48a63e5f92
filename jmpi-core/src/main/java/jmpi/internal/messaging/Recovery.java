package jmpi.internal.messaging;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    Watch(Scope scope, int[] members, ReferenceQueue<Scope> dropped) {
      super(scope, dropped);
      this.context = scope.context;
      this.members = members;
    }
  }

  private final int self;
  private final Engine engine;
  private final Peers peers;
  private final Map<Long, Watch> watches = new HashMap<>();
  private final ReferenceQueue<Scope> dropped = new ReferenceQueue<>();
  private final Map<Integer, Failure> losses = new HashMap<>();

  /** Who revoked each context that this rank has not made yet. */
  private final Map<Long, Integer> earlyRevocations = new HashMap<>();

  private final Map<Long, Runnable> relays = new LinkedHashMap<>();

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
    } else if (!scope.isRevoked()) {
      String who = scope.endpoint().directory().describe(revoker);
      refuse(scope, new Failure(Kind.REVOKED, who + " has revoked the communicator"), true);
      int[] members = watch.members;
      if (revoker == self) {
        spreadRevocation(context, members);
      } else {
        relay(
            context,
            () -> {
              if (losses.containsKey(revoker)) {
                relays.remove(context);
                spreadRevocation(context, members);
              }
            });
      }
    }
  }

  /**
   * Keeps an action that passes on what a rank told this one, should that rank turn out to have
   * died before it told all. Once any peer is lost it runs now and at every departure, until
   * another action takes its context.
   */
  public void relay(long context, Runnable action) {
    relays.put(context, action);
    if (!losses.isEmpty()) {
      action.run();
    }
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
      refuse(scope, failure, watch.failsWholly);
      if (!watch.acknowledged.get(rank) && scope.canName(watch.members[rank])) {
        peers.failWildcards(watch.context, failure);
      }
    }
  }

  private void refuse(Scope scope, Failure failure, boolean wholly) {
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

  private void spreadRevocation(long context, int[] members) {
    for (int peer : members) {
      if (peer != self) {
        peers.notify(peer, Notices.REVOKE, context);
      }
    }
    engine.hurry();
  }

  private void runRelays() {
    if (!losses.isEmpty()) {
      List.copyOf(relays.values()).forEach(Runnable::run);
      engine.hurry();
    }
  }
}
