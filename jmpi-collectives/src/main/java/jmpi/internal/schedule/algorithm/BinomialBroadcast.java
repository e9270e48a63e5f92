package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/** The data flows down a binomial tree. Cost: ceil(log p) (latency + n). */
final class BinomialBroadcast {
  private BinomialBroadcast() {}

  static void plan(ScheduleBuilder plan, Team team, Span data, int root) {
    Tree tree = Tree.of(team, root);
    if (!tree.isRoot()) {
      plan.receive(team.rank(tree.parent()), data);
      plan.await();
    }
    for (Tree.Subtree child : tree.children()) {
      plan.send(team.rank(child.head()), data);
    }
    plan.await();
  }
}
