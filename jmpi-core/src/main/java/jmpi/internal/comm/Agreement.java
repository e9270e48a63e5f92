package jmpi.internal.comm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import jmpi.Data;
import jmpi.internal.kernel.Engine;
import jmpi.internal.kernel.Receive;
import jmpi.internal.messaging.Scope;
import org.jspecify.annotations.Nullable;

/**
 * One decision that all surviving ranks share, whoever dies meanwhile. It relies on a rank being
 * called lost only when it is dead, and then by all in the end.
 *
 * <p>The lowest living rank is the chair. It hears every other living rank, and tells them the
 * verdict. If the chair dies, the next takes over. A rank that has the verdict may have returned by
 * then, so it leaves a relay that gives the new chair the verdict as its vote, and the chair adopts
 * it. Ranks heed only their current chair, so no two survivors can end with different verdicts.
 * Without failures it takes two messages for each rank.
 *
 * <p>Two more follow in the background, so that nothing is kept for ever: each rank confirms the
 * verdict, and the chair then says that all have it. Only a chair that departs first makes a relay.
 */
final class Agreement {
  /**
   * A rank's vote, or the verdict on all votes.
   *
   * @param flags in the verdict, those that all voters set
   * @param context a new one, the chair's in the verdict
   * @param lost in the verdict, the ranks that any voter knew to be lost, or that did not vote
   * @param acknowledged in the verdict, the losses that all voters had acknowledged
   */
  record Verdict(boolean isFinal, int flags, long context, BitSet lost, BitSet acknowledged) {}

  private static final int HEAD_WORDS = 3;
  private static final int TAGS = 4;

  private final Scope scope;
  private final Engine engine;
  private final int voteTag;
  private final int verdictTag;
  private final int settledTag;
  private final int setWords;
  private int chair;
  private int unconfirmed;

  /** All ranks count a communicator's agreements alike, in {@code serial}. */
  Agreement(Scope scope, int serial) {
    this.scope = scope;
    this.engine = scope.engine;
    this.voteTag = TAGS * serial & Integer.MAX_VALUE;
    this.verdictTag = voteTag + 1;
    this.settledTag = voteTag + 2;
    this.setWords = Math.ceilDiv(scope.size(), Long.SIZE);
  }

  /** The caller owns the engine. */
  Verdict reach(Verdict vote) {
    for (; chair < scope.rank(); chair++) {
      send(vote, chair, voteTag);
      Verdict verdict = receive(chair, verdictTag);
      if (verdict != null) {
        confirm(verdict);
        return verdict;
      }
    }
    Verdict verdict = preside(vote);
    announce(verdict);
    settleOnceConfirmed();
    return verdict;
  }

  private void confirm(Verdict verdict) {
    signal(chair);
    engine.listen(
        signalFrom(chair),
        settled -> {
          if (settled.failure != null) {
            scope.endpoint().recovery().relay(() -> passOn(verdict));
          }
        });
  }

  private void settleOnceConfirmed() {
    unconfirmed = scope.size() - chair - 1;
    for (int rank = chair + 1; rank < scope.size(); rank++) {
      engine.listen(
          signalFrom(rank),
          _ -> {
            if (--unconfirmed == 0) {
              IntStream.range(chair + 1, scope.size()).forEach(this::signal);
            }
          });
    }
  }

  private void signal(int rank) {
    scope.send(scope.agreementContext(), rank, settledTag, Data.empty(), false);
  }

  private Receive signalFrom(int rank) {
    return scope.receive(scope.agreementContext(), rank, settledTag, Data.empty());
  }

  private Verdict preside(Verdict own) {
    Verdict earlier = null;
    int flags = own.flags();
    BitSet lost = (BitSet) own.lost().clone();
    BitSet acknowledged = (BitSet) own.acknowledged().clone();
    lost.set(0, chair);
    for (int rank = chair + 1; rank < scope.size(); rank++) {
      Verdict vote = receive(rank, voteTag);
      if (vote == null) {
        lost.set(rank);
      } else if (vote.isFinal()) {
        earlier = vote;
      } else {
        flags &= vote.flags();
        lost.or(vote.lost());
        acknowledged.and(vote.acknowledged());
      }
    }
    return earlier != null ? earlier : new Verdict(true, flags, own.context(), lost, acknowledged);
  }

  /** Does this rank's part under the next chair, if the last one is gone. */
  private void passOn(Verdict verdict) {
    int last = chair;
    while (chair < scope.rank() && engine.peers.hasFailed(scope.peer(chair))) {
      chair++;
    }
    if (chair == last) {
      return;
    }
    if (chair == scope.rank()) {
      announce(verdict);
    } else {
      send(verdict, chair, voteTag);
    }
  }

  private void announce(Verdict verdict) {
    for (int rank = chair + 1; rank < scope.size(); rank++) {
      send(verdict, rank, verdictTag);
    }
    engine.hurry();
  }

  private void send(Verdict verdict, int rank, int tag) {
    long[] words = new long[HEAD_WORDS + 2 * setWords];
    words[0] = verdict.isFinal() ? 1 : 0;
    words[1] = verdict.flags();
    words[2] = verdict.context();
    put(verdict.lost(), words, HEAD_WORDS);
    put(verdict.acknowledged(), words, HEAD_WORDS + setWords);
    scope.send(scope.agreementContext(), rank, tag, Data.of(words), false);
  }

  /** Null if the rank is gone. */
  private @Nullable Verdict receive(int rank, int tag) {
    long[] words = new long[HEAD_WORDS + 2 * setWords];
    Receive receive = scope.receive(scope.agreementContext(), rank, tag, Data.of(words));
    engine.await(receive);
    if (!engine.peers.hasFailed(scope.peer(rank))) {
      scope.check(receive); // A rank that has closed is not lost, and others may not know of it.
    }
    return receive.failure != null
        ? null
        : new Verdict(
            words[0] != 0,
            (int) words[1],
            words[2],
            set(words, HEAD_WORDS),
            set(words, HEAD_WORDS + setWords));
  }

  private static void put(BitSet set, long[] words, int at) {
    long[] bits = set.toLongArray();
    System.arraycopy(bits, 0, words, at, bits.length);
  }

  private BitSet set(long[] words, int at) {
    return BitSet.valueOf(Arrays.copyOfRange(words, at, at + setWords));
  }
}
