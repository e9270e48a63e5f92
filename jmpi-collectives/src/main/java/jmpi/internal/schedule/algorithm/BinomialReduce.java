package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Partial results flow up a binomial tree, in rank order. Cost: ceil(log p) (latency + n + the
 * operator on n).
 */
final class BinomialReduce {
  private BinomialReduce() {}

  /** Away from the root, {@code out} is either empty or free to be overwritten. */
  static void plan(ScheduleBuilder plan, Team team, Span in, Span out, int root) {
    Tree tree = Tree.of(team, root);
    Span sum = out.isEmpty() && !tree.isLeaf() ? plan.scratch(in.bytes()) : out;
    Span current = in;
    for (Tree.Subtree child : tree.children().reversed()) {
      plan.receiveReduce(team.rank(child.head()), current, sum, child.head() < team.me());
      plan.await();
      current = sum;
    }
    if (tree.isRoot()) {
      plan.copy(current, out);
    } else {
      plan.send(team.rank(tree.parent()), current);
      plan.await();
    }
  }
}
