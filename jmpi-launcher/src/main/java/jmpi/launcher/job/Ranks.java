package jmpi.launcher.job;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import jmpi.internal.bootstrap.FieldWriter;
import jmpi.internal.bootstrap.Frame;
import jmpi.internal.bootstrap.FrameKind;
import jmpi.internal.bootstrap.JobDescription;
import org.jspecify.annotations.Nullable;

/** How far each rank of a job has come. */
final class Ranks {
  private final JobDescription job;
  private final int size;
  private final BitSet joined = new BitSet();
  private final BitSet closed = new BitSet();
  private final BitSet exited = new BitSet();
  private final BitSet exchanging = new BitSet();
  private final byte[] @Nullable [] cards;
  private boolean released;

  Ranks(JobDescription job) {
    this.job = job;
    size = job.hostOfRank().size();
    cards = new byte[size][];
  }

  String name(int rank) {
    return "rank " + rank + " on " + job.hostNames().get(job.hostOfRank().get(rank));
  }

  void joined(int rank) {
    joined.set(rank);
  }

  void closed(int rank) {
    closed.set(rank);
  }

  /** Notes an exit, and gives the failure that it is, if any. */
  Optional<Failure> exited(int rank, int status) {
    exited.set(rank);
    boolean unclosed = joined.get(rank) && !closed.get(rank);
    return status != 0 || unclosed
        ? Optional.of(Failure.ofExit(name(rank), status, unclosed))
        : Optional.empty();
  }

  /** Notes a card, and gives all cards if it was the last of its exchange. */
  Optional<Frame> exchange(int rank, byte[] card) {
    cards[rank] = card;
    exchanging.set(rank);
    if (exchanging.cardinality() < size) {
      return Optional.empty();
    }
    FieldWriter all = new FieldWriter().number(size);
    for (byte[] each : cards) {
      all.bytes(Objects.requireNonNull(each));
    }
    Arrays.fill(cards, null);
    exchanging.clear();
    return Optional.of(Frame.of(FrameKind.CARDS, all));
  }

  /** The failure, if ranks wait in an exchange for one that has ended. */
  Optional<Failure> stranded() {
    if (exchanging.isEmpty()) {
      return Optional.empty();
    }
    BitSet missing = (BitSet) exited.clone();
    missing.andNot(exchanging);
    int rank = missing.nextSetBit(0);
    if (rank < 0) {
      return Optional.empty();
    }
    String how = joined.get(rank) ? " exited" : " exited without calling init";
    return Optional.of(new Failure(1, name(rank) + how + ", while other ranks wait for it"));
  }

  boolean anyJoined() {
    return !joined.isEmpty();
  }

  /** True once: when no rank can need another any more. */
  boolean release() {
    BitSet finished = (BitSet) closed.clone();
    finished.or(exited);
    boolean now = !released && finished.cardinality() == size;
    released |= now;
    return now;
  }
}
