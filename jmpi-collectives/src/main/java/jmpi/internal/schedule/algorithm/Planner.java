package jmpi.internal.schedule.algorithm;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.ScheduleBuilder;
import jmpi.internal.schedule.Span;

/**
 * Makes one rank's schedule for each collective. Sizes and offsets are in bytes. A schedule reads
 * {@link Span#INPUT} and writes {@link Span#OUTPUT}; in place it uses only the output.
 */
public final class Planner {
  private final int rank;
  private final HostLayout layout;
  private final Team all;

  public Planner(int rank, HostLayout layout) {
    this.rank = rank;
    this.layout = layout;
    all = Team.ofAll(layout.size(), rank);
  }

  /** Every rank's schedule for one collective, as a simulator takes them. */
  public static List<Schedule> forAllRanks(
      HostLayout layout, Function<Planner, Schedule> collective) {
    return IntStream.range(0, layout.size())
        .mapToObj(rank -> collective.apply(new Planner(rank, layout)))
        .toList();
  }

  public int rank() {
    return rank;
  }

  public Schedule barrier() {
    ScheduleBuilder plan = new ScheduleBuilder();
    if (layout.hasTwoLevels()) {
      byHost(plan, 0).barrier();
    } else {
      flat(plan).barrier(all);
    }
    return plan.build();
  }

  /** The data is the output, on the root too. */
  public Schedule broadcast(long bytes, int root) {
    ScheduleBuilder plan = new ScheduleBuilder();
    if (layout.hasTwoLevels()) {
      byHost(plan, root).broadcast(Span.output(bytes));
    } else {
      flat(plan).broadcast(all, Span.output(bytes), root);
    }
    return plan.build();
  }

  public Schedule reduce(long bytes, Reduction reduction, int root, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    Span in = operand(bytes, inPlace);
    Span out = rank == root ? Span.output(bytes) : Span.NOTHING;
    if (mayCombineByHost(reduction)) {
      byHost(plan, root).reduce(in, out, reduction);
    } else {
      flat(plan).reduce(all, in, out, root, reduction);
    }
    return plan.build();
  }

  public Schedule allReduce(long bytes, Reduction reduction, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    if (mayCombineByHost(reduction)) {
      byHost(plan, 0).allReduce(operand(bytes, inPlace), Span.output(bytes), reduction);
    } else if (Selection.isWorthSegmenting(layout, all, bytes, reduction)) {
      SegmentedAllReduce.plan(
          plan, all, operand(bytes, inPlace), Span.output(bytes), reduction.grain());
    } else {
      flat(plan).allReduce(all, operand(bytes, inPlace), Span.output(bytes), reduction);
    }
    return plan.build();
  }

  /** Each rank gets its own number of bytes, at the start of its output. */
  public Schedule reduceScatter(long[] bytes, Reduction reduction, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    Partition blocks = Partition.ofSizes(bytes);
    Span in = operand(blocks.bytes(), inPlace);
    flat(plan).reduceScatter(all, in, blocks, Span.output(bytes[rank]), reduction);
    return plan.build();
  }

  public Schedule scan(long bytes, Reduction reduction, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    RecursiveDoublingScan.planInclusive(plan, all, operand(bytes, inPlace), Span.output(bytes));
    return plan.build();
  }

  public Schedule exclusiveScan(long bytes, Reduction reduction, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder(reduction);
    RecursiveDoublingScan.planExclusive(plan, all, operand(bytes, inPlace), Span.output(bytes));
    return plan.build();
  }

  public Schedule gather(long blockBytes, int root, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder();
    Span mine = contribution(blockBytes, inPlace);
    flat(plan).gather(all, mine, Span.output(blockBytes * all.size()), root);
    return plan.build();
  }

  /** Only the root's {@code blocks} are read. */
  public Schedule gatherVarying(Span mine, Blocks blocks, int root) {
    ScheduleBuilder plan = new ScheduleBuilder();
    LinearGather.plan(plan, all, mine, blocks, root);
    return plan.build();
  }

  public Schedule scatter(long blockBytes, int root, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder();
    Span in = operand(blockBytes * all.size(), inPlace);
    Span mine = inPlace ? in.slice(rank * blockBytes, blockBytes) : Span.output(blockBytes);
    flat(plan).scatter(all, in, mine, root);
    return plan.build();
  }

  /** Only the root's {@code blocks} are read. */
  public Schedule scatterVarying(Blocks blocks, Span mine, int root) {
    ScheduleBuilder plan = new ScheduleBuilder();
    LinearScatter.plan(plan, all, blocks, mine, root);
    return plan.build();
  }

  public Schedule allGather(long blockBytes, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder();
    Span mine = contribution(blockBytes, inPlace);
    Span out = Span.output(blockBytes * all.size());
    if (layout.hasTwoLevels()
        && layout.isContiguous()
        && blockBytes <= Selection.SHORT_BLOCK_BYTES) {
      byHost(plan, 0).allGather(mine, blockBytes, out);
    } else {
      flat(plan).allGather(all, mine, out);
    }
    return plan.build();
  }

  public Schedule allGatherVarying(Span mine, Blocks blocks) {
    ScheduleBuilder plan = new ScheduleBuilder();
    flat(plan).allGatherVarying(all, mine, blocks);
    return plan.build();
  }

  public Schedule allToAll(long blockBytes, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder();
    Blocks in = Blocks.equal(inPlace ? Span.OUTPUT : Span.INPUT, blockBytes);
    flat(plan).allToAll(all, in, Blocks.equal(Span.OUTPUT, blockBytes), inPlace);
    return plan.build();
  }

  /** In place, {@code in} is not read. */
  public Schedule allToAllVarying(Blocks in, Blocks out, boolean inPlace) {
    ScheduleBuilder plan = new ScheduleBuilder();
    flat(plan).allToAllVarying(all, in, out, inPlace);
    return plan.build();
  }

  private Selection flat(ScheduleBuilder plan) {
    return new Selection(plan, layout.isOversubscribed());
  }

  private Hierarchical byHost(ScheduleBuilder plan, int root) {
    return new Hierarchical(plan, layout, rank, root);
  }

  private boolean mayCombineByHost(Reduction reduction) {
    return layout.hasTwoLevels() && (reduction.commutative() || layout.isContiguous());
  }

  private static Span operand(long bytes, boolean inPlace) {
    return inPlace ? Span.output(bytes) : Span.input(bytes);
  }

  private Span contribution(long blockBytes, boolean inPlace) {
    return inPlace ? new Span(Span.OUTPUT, rank * blockBytes, blockBytes) : Span.input(blockBytes);
  }
}
