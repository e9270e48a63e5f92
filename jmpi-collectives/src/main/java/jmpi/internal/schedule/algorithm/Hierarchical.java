package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Collectives in two levels: within each host, and between one leader of each host, so that the
 * data crosses the network once for a host and not once for a rank. {@link Selection} picks the
 * algorithm of each level. Reductions keep rank order only if each host's ranks are consecutive.
 */
final class Hierarchical {
  private final ScheduleBuilder plan;
  private final HostLayout layout;
  private final Selection selection;
  private final Team host;
  private final Team leaders;
  private final int myLeader;
  private final int rootHost;

  /** The root leads its host, and the first rank leads every other. */
  Hierarchical(ScheduleBuilder plan, HostLayout layout, int rank, int root) {
    this.plan = plan;
    this.layout = layout;
    selection = new Selection(plan, layout.isOversubscribed());
    rootHost = layout.hostOf(root);
    int[] leading = new int[layout.hosts()];
    for (int i = 0; i < leading.length; i++) {
      leading[i] = i == rootHost ? root : layout.firstRankOn(i);
    }
    leaders = Team.of(leading, rank);
    host = Team.of(layout.ranksOn(layout.hostOf(rank)), rank);
    myLeader = host.indexOf(leading[layout.hostOf(rank)]);
  }

  void barrier() {
    CentralBarrier.arrive(plan, host);
    if (leaders.includesMe()) {
      DisseminationBarrier.plan(plan, leaders);
    }
    CentralBarrier.release(plan, host);
  }

  void broadcast(Span data) {
    if (leaders.includesMe()) {
      selection.broadcast(leaders, data, rootHost);
    }
    selection.broadcast(host, data, myLeader);
  }

  void reduce(Span in, Span out, Reduction reduction) {
    if (!leaders.includesMe()) {
      selection.reduce(host, in, Span.NOTHING, myLeader, reduction);
      return;
    }
    Span sum = out.isEmpty() ? plan.scratch(in.bytes()) : out;
    selection.reduce(leaders, sumOfHost(in, sum, reduction), sum, rootHost, reduction);
  }

  void allReduce(Span in, Span out, Reduction reduction) {
    Span sum = sumOfHost(in, out, reduction);
    if (leaders.includesMe()) {
      selection.allReduce(leaders, sum, out, reduction);
    }
    selection.broadcast(host, out, myLeader);
  }

  /** Needs each host's ranks to be consecutive. */
  void allGather(Span mine, long blockBytes, Span all) {
    long[] sizes = new long[layout.hosts()];
    for (int i = 0; i < sizes.length; i++) {
      int end = i + 1 < sizes.length ? layout.firstRankOn(i + 1) : layout.size();
      sizes[i] = (end - layout.firstRankOn(i)) * blockBytes;
    }
    Partition byHost = Partition.ofSizes(sizes);
    Span ours = byHost.block(all, layout.hostOf(host.rank(0)));
    selection.gather(host, mine, ours, myLeader);
    if (leaders.includesMe()) {
      selection.allGatherVarying(leaders, ours, byHost.over(all));
    }
    selection.broadcast(host, all, myLeader);
  }

  /** Returns where the leader finds the result. */
  private Span sumOfHost(Span in, Span out, Reduction reduction) {
    if (host.size() == 1) {
      return in;
    }
    selection.reduce(host, in, out, myLeader, reduction);
    return out;
  }
}
