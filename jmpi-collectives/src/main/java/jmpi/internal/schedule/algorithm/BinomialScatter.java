package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** Runs of blocks flow down a binomial tree. Cost: ceil(log p) latencies + n (p - 1). */
final class BinomialScatter {
  private BinomialScatter() {}

  /** Only the root uses {@code all}. */
  static void plan(
      ScheduleBuilder plan, Team team, Span all, Partition blocks, Span mine, int root) {
    Tree tree = Tree.of(team, root);
    Span held = tree.isRoot() ? all : mine;
    if (!tree.isRoot() && !tree.isLeaf()) {
      held = plan.scratch(blocks.bytes(tree.mine().first(), tree.mine().end()));
    }
    spread(plan, team, tree, blocks, held);
    plan.copy(tree.within(held, blocks, team.me(), team.me() + 1), mine);
    plan.await();
  }

  /** Receives this rank's subtree's blocks into {@code held}, and starts to pass them on. */
  static void spread(ScheduleBuilder plan, Team team, Tree tree, Partition blocks, Span held) {
    if (!tree.isRoot()) {
      plan.receive(team.rank(tree.parent()), held);
      plan.await();
    }
    for (Tree.Subtree child : tree.children()) {
      plan.send(team.rank(child.head()), tree.within(held, blocks, child.first(), child.end()));
    }
  }
}
