package jmpi.internal.schedule.algorithm;

import java.util.ArrayList;
import java.util.List;
import jmpi.internal.schedule.Span;

/**
 * One rank's place in a binomial tree. The tree comes from halving the range of ranks, not from
 * rotating the root to 0, so every subtree is a run of consecutive ranks whatever the root: a
 * reduction keeps rank order, and a gather needs no final shuffle.
 *
 * @param parent an index in the team, or -1 at the root
 * @param mine the subtree that this rank heads
 * @param children the subtrees under it, largest first
 */
record Tree(int parent, Subtree mine, List<Subtree> children) {
  /** Ranks {@code first} to {@code end - 1}, of which {@code head} speaks for all. */
  record Subtree(int head, int first, int end) {}

  static Tree of(Team team, int root) {
    int me = team.me();
    int parent = -1;
    Subtree range = new Subtree(root, 0, team.size());
    Subtree mine = range;
    List<Subtree> children = new ArrayList<>();
    while (range.end - range.first > 1) {
      int middle = range.first + Integer.highestOneBit(range.end - range.first - 1);
      boolean headIsLow = range.head < middle;
      Subtree low = new Subtree(headIsLow ? range.head : range.first, range.first, middle);
      Subtree high = new Subtree(headIsLow ? middle : range.head, middle, range.end);
      Subtree branch = headIsLow ? high : low;
      if (range.head == me) {
        children.add(branch);
      } else if (branch.head == me) {
        parent = range.head;
        mine = branch;
      }
      range = me < middle ? low : high;
    }
    return new Tree(parent, mine, children);
  }

  boolean isRoot() {
    return parent < 0;
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  /** Blocks {@code first} to {@code end - 1}, within a span that holds this rank's subtree. */
  Span within(Span held, Partition blocks, int first, int end) {
    return held.slice(blocks.bytes(mine.first, first), blocks.bytes(first, end));
  }
}
