package jmpi.internal.comm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import jmpi.Group;
import jmpi.MpiException;
import jmpi.MpiException.Kind;
import jmpi.PointToPoint;
import jmpi.internal.bootstrap.Job;

/** The one implementation of {@link Group}: peer ids, in rank order. */
public final class Members implements Group {
  public static final Members NONE = new Members(new int[0], -1);

  private final int[] peers;

  /** The peer id of the rank that made the group; unknown for the empty constant. */
  private final int self;

  Members(int[] peers, int self) {
    this.peers = peers;
    this.self = self;
  }

  public static Members all(Job job) {
    int[] peers = new int[job.size()];
    for (int rank = 0; rank < peers.length; rank++) {
      peers[rank] = job.firstRank() + rank;
    }
    return new Members(peers, job.rank());
  }

  public static Members only(Job job) {
    return new Members(new int[] {job.rank()}, job.rank());
  }

  int[] peers() {
    return peers;
  }

  @Override
  public int size() {
    return peers.length;
  }

  @Override
  public OptionalInt rank() {
    int rank = rankOfPeer(self);
    return rank < 0 ? OptionalInt.empty() : OptionalInt.of(rank);
  }

  @Override
  public Members include(int... ranks) {
    distinct(ranks);
    return new Members(Arrays.stream(ranks).map(rank -> peers[rank]).toArray(), self);
  }

  @Override
  public Members exclude(int... ranks) {
    BitSet excluded = distinct(ranks);
    return include(IntStream.range(0, size()).filter(rank -> !excluded.get(rank)).toArray());
  }

  @Override
  public Members union(Group other) {
    Members added = ((Members) other).difference(this);
    return new Members(
        IntStream.concat(Arrays.stream(peers), Arrays.stream(added.peers)).toArray(),
        Math.max(self, added.self));
  }

  @Override
  public Members intersection(Group other) {
    BitSet others = ((Members) other).peerSet();
    return new Members(Arrays.stream(peers).filter(others::get).toArray(), self);
  }

  @Override
  public Members difference(Group other) {
    BitSet others = ((Members) other).peerSet();
    return new Members(Arrays.stream(peers).filter(peer -> !others.get(peer)).toArray(), self);
  }

  @Override
  public int translate(int rank, Group other) {
    if (rank == PointToPoint.NO_RANK) {
      return rank;
    }
    checkRank(rank);
    int translated = ((Members) other).rankOfPeer(peers[rank]);
    return translated < 0 ? PointToPoint.NO_RANK : translated;
  }

  @Override
  public boolean hasSameMembers(Group other) {
    return peerSet().equals(((Members) other).peerSet());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Members members && Arrays.equals(peers, members.peers);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(peers);
  }

  @Override
  public String toString() {
    return "world ranks " + Arrays.toString(peers);
  }

  private int rankOfPeer(int peer) {
    for (int rank = 0; rank < peers.length; rank++) {
      if (peers[rank] == peer) {
        return rank;
      }
    }
    return -1;
  }

  private BitSet peerSet() {
    BitSet set = new BitSet();
    Arrays.stream(peers).forEach(set::set);
    return set;
  }

  private BitSet distinct(int[] ranks) {
    BitSet seen = new BitSet();
    for (int rank : ranks) {
      checkRank(rank);
      if (seen.get(rank)) {
        throw new MpiException(Kind.RANK, "rank " + self + ": a group names " + rank + " twice");
      }
      seen.set(rank);
    }
    return seen;
  }

  private void checkRank(int rank) {
    if (rank < 0 || rank >= peers.length) {
      throw new MpiException(
          Kind.RANK, "rank " + self + ": a group of " + peers.length + " has no rank " + rank);
    }
  }
}
