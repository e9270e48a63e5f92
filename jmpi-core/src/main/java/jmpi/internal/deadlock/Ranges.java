package jmpi.internal.deadlock;

import java.util.BitSet;
import java.util.Collection;
import java.util.StringJoiner;

/** Names sets of ranks in few words. */
final class Ranges {
  private Ranges() {}

  /** Such as "rank 3" or "ranks 0-2,5". */
  static String of(Collection<Integer> ranks) {
    BitSet set = new BitSet();
    ranks.forEach(set::set);
    StringJoiner ranges = new StringJoiner(",", set.cardinality() == 1 ? "rank " : "ranks ", "");
    for (int first = set.nextSetBit(0); first >= 0; ) {
      int end = set.nextClearBit(first);
      ranges.add(end - first == 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = set.nextSetBit(end);
    }
    return ranges.toString();
  }

  /** The ranks and then a verb, in the singular or the plural. */
  static String with(Collection<Integer> ranks, String singular, String plural) {
    return of(ranks) + " " + (ranks.size() == 1 ? singular : plural);
  }
}
