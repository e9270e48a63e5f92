package jmpi.internal.state;

import java.util.stream.IntStream;
import jmpi.Communicator;

/** Who gives state and who takes it, in a communicator of both that starts with the givers. */
public final class Move {
  private final Communicator both;
  private final int oldSize;
  private final int[] newRanks;
  private final int newSize;

  /** {@code newRanks} has the new rank of each rank of {@code both}, or -1 for one that leaves. */
  public Move(Communicator both, int oldSize, int[] newRanks) {
    this.both = both;
    this.oldSize = oldSize;
    this.newRanks = newRanks.clone();
    newSize = (int) IntStream.of(newRanks).filter(rank -> rank >= 0).count();
  }

  /** From all ranks to the same. */
  static Move among(Communicator ranks) {
    return new Move(ranks, ranks.size(), IntStream.range(0, ranks.size()).toArray());
  }

  Communicator both() {
    return both;
  }

  int oldSize() {
    return oldSize;
  }

  int newSize() {
    return newSize;
  }

  int newRank(int rank) {
    return newRanks[rank];
  }
}
