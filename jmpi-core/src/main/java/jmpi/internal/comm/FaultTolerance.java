package jmpi.internal.comm;

import java.util.BitSet;
import java.util.function.Supplier;
import jmpi.MpiException.Kind;
import jmpi.internal.comm.Agreement.Verdict;
import jmpi.internal.kernel.Engine;
import jmpi.internal.messaging.Recovery;
import jmpi.internal.messaging.Scope;

/** The calls by which a communicator's ranks get over a loss. The engine's lock guards it. */
final class FaultTolerance {
  private final Scope scope;
  private final Recovery recovery;

  /** A verdict may tell of a loss before the job does. */
  private final BitSet agreedLost = new BitSet(0);

  private int agreements;

  FaultTolerance(Scope scope) {
    this.scope = scope;
    this.recovery = scope.endpoint().recovery();
  }

  void revoke() {
    owning(
        "revoke",
        () -> {
          recovery.revoke(scope.context, scope.endpoint().job().rank());
          return true;
        });
  }

  int agree(int flags) {
    Verdict verdict = owning("agree", () -> vote(flags));
    BitSet news = (BitSet) verdict.lost().clone();
    news.andNot(verdict.acknowledged());
    if (!news.isEmpty()) {
      throw scope.error(
          Kind.PEER_LOST, "agree: lost ranks " + news + ", which not all ranks have acknowledged");
    }
    return verdict.flags();
  }

  Verdict agreeOnSurvivors() {
    Verdict verdict = owning("shrink", () -> vote(0));
    if (verdict.lost().get(scope.rank())) {
      throw scope.error(Kind.PEER_LOST, "shrink: the other ranks have lost this one");
    }
    return verdict;
  }

  int[] acknowledge() {
    return owning(
        "acknowledge",
        () -> {
          BitSet lost = lost();
          recovery.acknowledge(scope, lost);
          return lost.stream().toArray();
        });
  }

  private Verdict vote(int flags) {
    BitSet acknowledged = (BitSet) recovery.acknowledged(scope).clone();
    Verdict vote = new Verdict(false, flags, scope.endpoint().newContext(), lost(), acknowledged);
    Verdict verdict = new Agreement(scope, agreements++).reach(vote);
    agreedLost.or(verdict.lost());
    if (scope.isRevoked() || !agreedLost.isEmpty()) {
      scope.engine.peers.discardRefused();
    }
    return verdict;
  }

  private BitSet lost() {
    BitSet lost = recovery.lostRanks(scope);
    lost.or(agreedLost);
    return lost;
  }

  private <T> T owning(String call, Supplier<T> action) {
    scope.checkNotClosed(call);
    Engine engine = scope.engine;
    engine.enter();
    try {
      return action.get();
    } finally {
      engine.leave();
    }
  }
}
