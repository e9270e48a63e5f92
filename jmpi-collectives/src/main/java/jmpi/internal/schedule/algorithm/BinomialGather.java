package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** Blocks flow up a binomial tree, in ever longer runs. Cost: ceil(log p) latencies + n (p - 1). */
final class BinomialGather {
  private BinomialGather() {}

  /** Only the root uses {@code all}. */
  static void plan(
      ScheduleBuilder plan, Team team, Span mine, Partition blocks, Span all, int root) {
    Tree tree = Tree.of(team, root);
    Span held = tree.isRoot() ? all : mine;
    if (!tree.isRoot() && !tree.isLeaf()) {
      held = plan.scratch(blocks.bytes(tree.mine().first(), tree.mine().end()));
    }
    for (Tree.Subtree child : tree.children()) {
      plan.receive(team.rank(child.head()), tree.within(held, blocks, child.first(), child.end()));
    }
    plan.copy(mine, tree.within(held, blocks, team.me(), team.me() + 1));
    plan.await();
    if (!tree.isRoot()) {
      plan.send(team.rank(tree.parent()), held);
      plan.await();
    }
  }
}
