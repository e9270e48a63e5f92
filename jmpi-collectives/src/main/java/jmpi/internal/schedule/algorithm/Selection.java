package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * The rule that picks an algorithm for one team. It reads only what all members know alike. Short
 * messages go by the fewest rounds, and long ones by the fewest bytes.
 */
final class Selection {
  /** Up to here, sending straight to every rank beats forwarding. */
  private static final int FEW_RANKS = 8;

  /** From here, halving the operator's work pays for twice the rounds. */
  private static final long LONG_VECTOR_BYTES = 16 << 10;

  /** From here, a block's bytes cost more than its latency. */
  private static final long LONG_BLOCK_BYTES = 16 << 10;

  /** Up to here, a block costs so little that it may be forwarded several times. */
  static final long SHORT_BLOCK_BYTES = 256;

  private final ScheduleBuilder plan;
  private final boolean oversubscribed;

  Selection(ScheduleBuilder plan, boolean oversubscribed) {
    this.plan = plan;
    this.oversubscribed = oversubscribed;
  }

  void barrier(Team team) {
    if (takesTurns(team)) {
      CentralBarrier.plan(plan, team);
    } else {
      DisseminationBarrier.plan(plan, team);
    }
  }

  void broadcast(Team team, Span data, int root) {
    if (team.size() > 2 && !oversubscribed && hasLongBlocks(team, data.bytes())) {
      ScatterAllGatherBroadcast.plan(plan, team, data, root);
    } else {
      BinomialBroadcast.plan(plan, team, data, root);
    }
  }

  void reduce(Team team, Span in, Span out, int root, Reduction reduction) {
    if (team.size() > 3 && isWorthCutting(team, in, reduction)) {
      RabenseifnerReduce.plan(plan, team, in, out, root, reduction.grain());
    } else {
      BinomialReduce.plan(plan, team, in, out, root);
    }
  }

  void allReduce(Team team, Span in, Span out, Reduction reduction) {
    if (isWorthCutting(team, in, reduction)) {
      if (reduction.commutative() && !team.isPowerOfTwo() && hasLongBlocks(team, in.bytes())) {
        RingAllReduce.plan(plan, team, in, out, reduction.grain());
      } else {
        RabenseifnerAllReduce.plan(plan, team, in, out, reduction.grain());
      }
    } else if (takesTurns(team) && in.bytes() < LONG_VECTOR_BYTES) {
      CentralAllReduce.plan(plan, team, in, out);
    } else {
      RecursiveDoublingAllReduce.plan(plan, team, in, out);
    }
  }

  static boolean isWorthSegmenting(HostLayout layout, Team all, long bytes, Reduction reduction) {
    return layout.hosts() == 1
        && !layout.isOversubscribed()
        && all.isPowerOfTwo()
        && SegmentedAllReduce.segments(all, bytes, reduction.grain()) > 1;
  }

  void reduceScatter(Team team, Span in, Partition blocks, Span out, Reduction reduction) {
    boolean direct = team.size() <= FEW_RANKS || in.bytes() / team.size() > SHORT_BLOCK_BYTES;
    if (direct && reduction.isDivisible()) {
      PairwiseReduceScatter.plan(plan, team, in, blocks, out, reduction.commutative());
    } else {
      Span sum = team.me() == 0 ? plan.scratch(in.bytes()) : Span.NOTHING;
      BinomialReduce.plan(plan, team, in, sum, 0);
      BinomialScatter.plan(plan, team, sum, blocks, out, 0);
    }
  }

  void gather(Team team, Span mine, Span all, int root) {
    Partition blocks = Partition.ofEqual(team.size(), mine.bytes());
    if (isWorthForwarding(team, mine.bytes())) {
      BinomialGather.plan(plan, team, mine, blocks, all, root);
    } else {
      LinearGather.plan(plan, team, mine, blocks.over(all), root);
    }
  }

  void scatter(Team team, Span all, Span mine, int root) {
    Partition blocks = Partition.ofEqual(team.size(), mine.bytes());
    if (isWorthForwarding(team, mine.bytes())) {
      BinomialScatter.plan(plan, team, all, blocks, mine, root);
    } else {
      LinearScatter.plan(plan, team, blocks.over(all), mine, root);
    }
  }

  void allGather(Team team, Span mine, Span all) {
    Partition blocks = Partition.ofEqual(team.size(), mine.bytes());
    if (team.size() > 2 && team.isPowerOfTwo() && mine.bytes() < LONG_BLOCK_BYTES) {
      RecursiveDoublingAllGather.plan(plan, team, mine, blocks, all);
    } else {
      allGatherVarying(team, mine, blocks.over(all));
    }
  }

  void allGatherVarying(Team team, Span mine, Blocks all) {
    long bytes = 0;
    for (int i = 0; i < team.size(); i++) {
      bytes += all.get(i).bytes();
    }
    if (team.size() <= 3 || hasLongBlocks(team, bytes)) {
      RingAllGather.plan(plan, team, mine, all);
    } else {
      BruckAllGather.plan(plan, team, mine, all);
    }
  }

  void allToAll(Team team, Blocks in, Blocks out, boolean inPlace) {
    if (isWorthForwarding(team, out.get(0).bytes())) {
      BruckAllToAll.plan(plan, team, in, out);
    } else {
      allToAllVarying(team, in, out, inPlace);
    }
  }

  void allToAllVarying(Team team, Blocks in, Blocks out, boolean inPlace) {
    if (inPlace) {
      SwappingAllToAll.plan(plan, team, out);
    } else {
      PairwiseAllToAll.plan(plan, team, in, out);
    }
  }

  private boolean takesTurns(Team team) {
    return oversubscribed && team.size() > 2;
  }

  private boolean isWorthForwarding(Team team, long blockBytes) {
    return team.size() > FEW_RANKS && blockBytes <= SHORT_BLOCK_BYTES && !oversubscribed;
  }

  private static boolean hasLongBlocks(Team team, long totalBytes) {
    return totalBytes / team.size() >= LONG_BLOCK_BYTES;
  }

  private static boolean isWorthCutting(Team team, Span vector, Reduction reduction) {
    return vector.bytes() >= LONG_VECTOR_BYTES && vector.bytes() / reduction.grain() >= team.size();
  }
}
