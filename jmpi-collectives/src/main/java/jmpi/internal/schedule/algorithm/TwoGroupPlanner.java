package jmpi.internal.schedule.algorithm;

import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * The collectives between two groups that do work within each: the first ranks of the groups meet,
 * and each serves its own. Schedules number the local ranks from 0, and the remote ones after them.
 */
public final class TwoGroupPlanner {
  private final Team local;
  private final int firstRemote;

  public TwoGroupPlanner(int rank, int localSize) {
    local = Team.ofAll(localSize, rank);
    firstRemote = localSize;
  }

  public Schedule barrier() {
    ScheduleBuilder plan = new ScheduleBuilder();
    CentralBarrier.arrive(plan, local);
    if (leads()) {
      plan.sendSignal(firstRemote);
      plan.receiveSignal(firstRemote);
      plan.await();
    }
    CentralBarrier.release(plan, local);
    return plan.build();
  }

  public Schedule broadcastAsRoot(long bytes) {
    ScheduleBuilder plan = new ScheduleBuilder();
    plan.send(firstRemote, Span.output(bytes));
    return plan.build();
  }

  public Schedule broadcastFrom(int remoteRoot, long bytes) {
    ScheduleBuilder plan = new ScheduleBuilder();
    if (leads()) {
      plan.receive(firstRemote + remoteRoot, Span.output(bytes));
      plan.await();
    }
    within(plan).broadcast(local, Span.output(bytes), 0);
    return plan.build();
  }

  public Schedule reduceAsRoot(long bytes) {
    ScheduleBuilder plan = new ScheduleBuilder();
    plan.receive(firstRemote, Span.output(bytes));
    return plan.build();
  }

  public Schedule reduceTo(int remoteRoot, long bytes, Reduction reduction) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    sendSum(plan, bytes, reduction, remoteRoot);
    return plan.build();
  }

  public Schedule allReduce(long bytes, Reduction reduction) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    swapSums(plan, bytes, reduction, Span.output(bytes));
    within(plan).broadcast(local, Span.output(bytes), 0);
    return plan.build();
  }

  /** Each local rank gets its own number of bytes of the other group's result. */
  public Schedule reduceScatter(long[] bytes, Reduction reduction) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    Partition blocks = Partition.ofSizes(bytes);
    Span theirs = leads() ? plan.scratch(blocks.bytes()) : Span.NOTHING;
    swapSums(plan, blocks.bytes(), reduction, theirs);
    BinomialScatter.plan(plan, local, theirs, blocks, Span.output(bytes[local.me()]), 0);
    return plan.build();
  }

  private void swapSums(ScheduleBuilder plan, long bytes, Reduction reduction, Span theirs) {
    sendSum(plan, bytes, reduction, 0);
    if (leads()) {
      plan.receive(firstRemote, theirs);
      plan.await();
    }
  }

  /** Combines the group's inputs, and starts to send the result. */
  private void sendSum(ScheduleBuilder plan, long bytes, Reduction reduction, int remoteRank) {
    Span sum = leads() ? plan.scratch(bytes) : Span.NOTHING;
    within(plan).reduce(local, Span.input(bytes), sum, 0, reduction);
    plan.send(firstRemote + remoteRank, sum);
  }

  private boolean leads() {
    return local.me() == 0;
  }

  private static Selection within(ScheduleBuilder plan) {
    return new Selection(plan, false);
  }
}
