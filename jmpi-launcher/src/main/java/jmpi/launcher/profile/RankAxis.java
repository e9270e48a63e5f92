package jmpi.launcher.profile;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Ranks along one side of a picture. Past 128, neighbours share a slot. Numbers may have gaps. */
final class RankAxis {
  private static final int MAX_SLOTS = 128;

  private final int[] ranks;
  private final int ranksPerSlot;

  RankAxis(IntStream numbers) {
    ranks = numbers.distinct().sorted().toArray();
    ranksPerSlot = Math.ceilDiv(ranks.length, MAX_SLOTS);
  }

  int ranksPerSlot() {
    return ranksPerSlot;
  }

  int slots() {
    return Math.ceilDiv(ranks.length, ranksPerSlot);
  }

  int slotOf(int rank) {
    return Arrays.binarySearch(ranks, rank) / ranksPerSlot;
  }

  /** The first rank of each slot. */
  List<String> labels() {
    return IntStream.range(0, slots()).mapToObj(slot -> "" + ranks[slot * ranksPerSlot]).toList();
  }

  String name(int slot) {
    int last = ranks[Math.min(ranks.length, (slot + 1) * ranksPerSlot) - 1];
    return last == ranks[slot * ranksPerSlot]
        ? "rank " + last
        : "ranks " + ranks[slot * ranksPerSlot] + "-" + last;
  }
}
