package jmpi.internal.schedule.algorithm;

import org.jspecify.annotations.Nullable;

/** The ranks that run an algorithm, which knows them by their index here. */
final class Team {
  private final int @Nullable [] ranks;
  private final int size;
  private final int me;

  private Team(int @Nullable [] ranks, int size, int me) {
    this.ranks = ranks;
    this.size = size;
    this.me = me;
  }

  /** Ranks 0 to {@code size - 1}. */
  static Team ofAll(int size, int myRank) {
    return new Team(null, size, myRank);
  }

  /** Some ranks, in this order. Unless they include this rank, {@link #includesMe} is false. */
  static Team of(int[] ranks, int myRank) {
    return new Team(ranks, ranks.length, indexOf(ranks, myRank));
  }

  int size() {
    return size;
  }

  int me() {
    return me;
  }

  boolean includesMe() {
    return me >= 0;
  }

  int rank(int index) {
    return ranks == null ? index : ranks[index];
  }

  int indexOf(int rank) {
    return ranks == null ? rank : indexOf(ranks, rank);
  }

  /** The index that lies some places after mine, or before it, around the ring. */
  int around(int places) {
    return Math.floorMod(me + places, size);
  }

  int rankAround(int places) {
    return rank(around(places));
  }

  boolean isPowerOfTwo() {
    return Integer.bitCount(size) == 1;
  }

  private static int indexOf(int[] ranks, int rank) {
    int index = ranks.length - 1;
    while (index >= 0 && ranks[index] != rank) {
      index--;
    }
    return index;
  }
}
