package jmpi.launcher.binding;

import java.util.BitSet;
import java.util.StringJoiner;

/** Linux's way of writing a set of CPUs, NUMA nodes or ranks, such as {@code 0-3,8}. */
public final class IdList {
  private IdList() {}

  static BitSet parse(String text) {
    BitSet ids = new BitSet();
    for (String range : text.strip().split(",", -1)) {
      if (!range.isEmpty()) {
        int dash = range.indexOf('-');
        int last = Integer.parseInt(range.substring(dash + 1));
        ids.set(dash < 0 ? last : Integer.parseInt(range.substring(0, dash)), last + 1);
      }
    }
    return ids;
  }

  public static String format(BitSet ids) {
    StringJoiner text = new StringJoiner(",");
    int first = ids.nextSetBit(0);
    while (first >= 0) {
      int end = ids.nextClearBit(first);
      text.add(end - first == 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = ids.nextSetBit(end);
    }
    return text.toString();
  }

  static BitSet intersection(BitSet a, BitSet b) {
    BitSet both = (BitSet) a.clone();
    both.and(b);
    return both;
  }
}
