package jmpi.internal.schedule.algorithm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jmpi.internal.schedule.Blocks;
import jmpi.internal.schedule.HostLayout;
import jmpi.internal.schedule.Reduction;
import jmpi.internal.schedule.Schedule;
import jmpi.internal.schedule.Span;
import jmpi.internal.schedule.Step;
import jmpi.internal.schedule.simulation.Content;
import jmpi.internal.schedule.simulation.CostModel;
import jmpi.internal.schedule.simulation.DataFlow;
import jmpi.internal.schedule.simulation.Simulator;
import org.junit.jupiter.api.Test;

/** Every collective, as the rule picks its algorithm, followed byte by byte in the simulator. */
class PlannerTest {
  private static final long ELEMENT = 8;
  private static final long[] LENGTHS = {0, 8, 200, 4_104, 40_008, 3_000_008, (5L << 30) + 8};
  private static final List<Reduction> REDUCTIONS =
      List.of(
          Reduction.ofElements(ELEMENT),
          new Reduction(ELEMENT, false, true),
          new Reduction(ELEMENT, true, false),
          new Reduction(ELEMENT, false, false),
          new Reduction(Reduction.WHOLE, false, false));

  /** One call's arguments. */
  record Call(
      HostLayout layout, long bytes, int root, boolean inPlace, Reduction reduction, long seed) {
    int size() {
      return layout.size();
    }

    int source() {
      return inPlace ? Span.OUTPUT : Span.INPUT;
    }

    /** Uneven, sometimes empty, and the same in both directions. */
    long bytesBetween(int a, int b) {
      return bytes * new SplittableRandom(seed + 31L * a * b + a + b).nextInt(3);
    }

    /** Blocks in reverse order, with gaps. */
    Blocks blocksOf(int rank, int buffer) {
      return other ->
          new Span(buffer, (size() - other) * (2 * bytes + 8), bytesBetween(rank, other));
    }

    DataFlow trace(Function<Planner, Schedule> collective) {
      DataFlow flow = DataFlow.trace(Planner.forAllRanks(layout, collective));
      for (int rank = 0; rank < size(); rank++) {
        assertThat(flow.wrote(rank, Span.INPUT)).as("input written").isFalse();
      }
      return flow;
    }

    @Override
    public String toString() {
      int[] hosts = IntStream.range(0, Math.min(size(), 40)).map(layout::hostOf).toArray();
      return "%d ranks on %s, oversubscribed %b, %d bytes, root %d, in place %b, %s"
          .formatted(
              size(),
              Arrays.toString(hosts),
              layout.isOversubscribed(),
              bytes,
              root,
              inPlace,
              reduction);
    }
  }

  /** Seeded calls at 1 to 20 ranks, and then at these sizes with a short and a long vector. */
  private static void forCalls(Consumer<Call> check, int... largeSizes) {
    SplittableRandom random = new SplittableRandom(2026);
    List<Call> calls = new ArrayList<>();
    for (int size = 1; size <= 20; size++) {
      for (int i = 0; i < 10 * LENGTHS.length; i++) {
        calls.add(call(random, layout(random, size), LENGTHS[i % LENGTHS.length]));
      }
    }
    for (int size : largeSizes) {
      calls.add(call(random, HostLayout.filled(size, size), 8));
      if (size < 1000) {
        calls.add(call(random, HostLayout.filled(size, 12), 8));
        calls.add(call(random, layout(random, size), 3_000_008));
      }
    }
    for (Call call : calls) {
      try {
        check.accept(call);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(call.toString(), e);
      }
    }
  }

  private static Call call(SplittableRandom random, HostLayout layout, long bytes) {
    Reduction reduction = REDUCTIONS.get(random.nextInt(REDUCTIONS.size()));
    int root = random.nextInt(layout.size());
    return new Call(layout, bytes, root, random.nextBoolean(), reduction, random.nextLong());
  }

  private static HostLayout layout(SplittableRandom random, int size) {
    int hosts = 1 + random.nextInt(size);
    IntUnaryOperator placement =
        switch (random.nextInt(5)) {
          case 0 -> rank -> rank % hosts;
          case 1 -> rank -> rank / hosts;
          case 2 -> _ -> random.nextInt(hosts);
          default -> _ -> 0;
        };
    return new HostLayout(
        IntStream.range(0, size).map(placement).toArray(), random.nextInt(4) == 0);
  }

  /** Checks that a span holds ranks {@code first} to {@code end - 1}'s origin, combined. */
  private static void expect(
      DataFlow flow, int rank, Span span, Span origin, int first, int end, boolean ordered) {
    long at = origin.offset();
    for (Content run : flow.contents(rank, span)) {
      BitSet ranks = run.ranks();
      boolean right =
          run.origin().buffer() == origin.buffer()
              && run.origin().offset() == at
              && ranks.nextSetBit(0) == first
              && ranks.length() == end
              && ranks.cardinality() == end - first
              && (run.inRankOrder() || !ordered);
      if (!right) {
        throw new AssertionError("rank %d has %s in %s, not %s".formatted(rank, run, span, origin));
      }
      at = run.origin().end();
    }
    if (at != origin.end()) {
      throw new AssertionError("rank %d's %s is not as long as %s".formatted(rank, span, origin));
    }
  }

  private static void expectMoved(DataFlow flow, int rank, Span span, int from, Span origin) {
    expect(flow, rank, span, origin, from, from + 1, true);
  }

  private static void expectCombined(Call call, DataFlow flow, int rank, int ranks) {
    Span origin = new Span(call.source(), 0, call.bytes);
    expect(flow, rank, Span.output(call.bytes), origin, 0, ranks, !call.reduction.commutative());
  }

  /** Where the bracketing of a result changes, and to what. */
  private static Map<Long, Long> bracketing(DataFlow flow, int rank, long bytes) {
    TreeMap<Long, Long> changes = new TreeMap<>();
    for (Content run : flow.contents(rank, Span.output(bytes))) {
      if (changes.isEmpty() || changes.lastEntry().getValue() != run.bracketing()) {
        changes.put(run.origin().offset(), run.bracketing());
      }
    }
    return changes;
  }

  @Test
  void noRankLeavesABarrierBeforeTheLastArrives() {
    CostModel eager =
        new CostModel() {
          @Override
          public double message(int from, int to, long bytes) {
            return 0;
          }

          @Override
          public boolean isEager(long bytes) {
            return true;
          }
        };
    forCalls(
        call -> {
          call.trace(Planner::barrier);
          double[] starts = new double[call.size()];
          starts[call.root] = 100;
          List<Schedule> schedules = Planner.forAllRanks(call.layout, Planner::barrier);
          assertThat(Simulator.predict(schedules, eager, starts)).containsOnly(100);
        },
        999,
        1024);
  }

  @Test
  void broadcastReachesEveryRankAndOnlyReadsTheRoot() {
    forCalls(
        call -> {
          DataFlow flow = call.trace(planner -> planner.broadcast(call.bytes, call.root));
          Span data = Span.output(call.bytes);
          for (int rank = 0; rank < call.size(); rank++) {
            expectMoved(flow, rank, data, call.root, data);
          }
          assertThat(flow.wrote(call.root, Span.OUTPUT)).isFalse();
        },
        150,
        999,
        1024);
  }

  @Test
  void reduceCombinesEveryRankOnceAndWritesOnlyAtTheRoot() {
    forCalls(
        call -> {
          DataFlow flow =
              call.trace(p -> p.reduce(call.bytes, call.reduction, call.root, call.inPlace));
          expectCombined(call, flow, call.root, call.size());
          for (int rank = 0; rank < call.size(); rank++) {
            assertThat(rank == call.root || !flow.wrote(rank, Span.OUTPUT)).isTrue();
          }
        },
        150,
        999,
        1024);
  }

  @Test
  void allReduceGivesEveryRankTheSameExpression() {
    forCalls(
        call -> {
          DataFlow flow = call.trace(p -> p.allReduce(call.bytes, call.reduction, call.inPlace));
          Map<Long, Long> first = bracketing(flow, 0, call.bytes);
          for (int rank = 0; rank < call.size(); rank++) {
            expectCombined(call, flow, rank, call.size());
            assertThat(bracketing(flow, rank, call.bytes)).isEqualTo(first);
          }
        },
        150,
        999,
        1024);
  }

  @Test
  void theNumberOfCoresDoesNotChangeAnAllReduce() {
    forCalls(
        call -> {
          int[] hosts = IntStream.range(0, call.size()).map(call.layout::hostOf).toArray();
          HostLayout opposite = new HostLayout(hosts, !call.layout.isOversubscribed());
          Function<Planner, Schedule> sum = p -> p.allReduce(call.bytes, call.reduction, false);
          assertThat(bracketing(DataFlow.trace(Planner.forAllRanks(opposite, sum)), 0, call.bytes))
              .isEqualTo(bracketing(call.trace(sum), 0, call.bytes));
        });
  }

  @Test
  void reduceScatterGivesEachRankItsBlock() {
    forCalls(
        call -> {
          long[] sizes =
              IntStream.range(0, call.size()).mapToLong(r -> call.bytesBetween(0, r)).toArray();
          DataFlow flow = call.trace(p -> p.reduceScatter(sizes, call.reduction, call.inPlace));
          long at = 0;
          for (int rank = 0; rank < call.size(); at += sizes[rank++]) {
            Span origin = new Span(call.source(), at, sizes[rank]);
            boolean ordered = !call.reduction.commutative();
            expect(flow, rank, Span.output(sizes[rank]), origin, 0, call.size(), ordered);
          }
        },
        150,
        1024);
  }

  @Test
  void scansCombineTheLowerRanks() {
    forCalls(
        call -> {
          DataFlow inclusive = call.trace(p -> p.scan(call.bytes, call.reduction, call.inPlace));
          DataFlow exclusive =
              call.trace(p -> p.exclusiveScan(call.bytes, call.reduction, call.inPlace));
          assertThat(exclusive.wrote(0, Span.OUTPUT)).isFalse();
          for (int rank = 0; rank < call.size(); rank++) {
            expectCombined(call, inclusive, rank, rank + 1);
            if (rank > 0) {
              expectCombined(call, exclusive, rank, rank);
            }
          }
        },
        999,
        1024);
  }

  @Test
  void gathersPutEachBlockInItsPlace() {
    forCalls(
        call -> {
          DataFlow equal = call.trace(p -> p.gather(call.bytes, call.root, call.inPlace));
          Blocks blocks = call.blocksOf(0, Span.OUTPUT);
          IntFunction<Span> mine = rank -> Span.input(blocks.get(rank).bytes());
          DataFlow varying =
              call.trace(p -> p.gatherVarying(mine.apply(p.rank()), blocks, call.root));
          for (int rank = 0; rank < call.size(); rank++) {
            Span block = Blocks.equal(Span.OUTPUT, call.bytes).get(rank);
            Span origin = call.inPlace ? block : Span.input(call.bytes);
            expectMoved(equal, call.root, block, rank, origin);
            expectMoved(varying, call.root, blocks.get(rank), rank, mine.apply(rank));
          }
        },
        999,
        1024);
  }

  @Test
  void scattersGiveEachRankItsBlock() {
    forCalls(
        call -> {
          DataFlow equal = call.trace(p -> p.scatter(call.bytes, call.root, call.inPlace));
          Blocks blocks = call.blocksOf(0, Span.INPUT);
          IntFunction<Span> mine = rank -> Span.output(blocks.get(rank).bytes());
          DataFlow varying =
              call.trace(p -> p.scatterVarying(blocks, mine.apply(p.rank()), call.root));
          for (int rank = 0; rank < call.size(); rank++) {
            Span block = Blocks.equal(call.source(), call.bytes).get(rank);
            Span place = call.inPlace ? block : Span.output(call.bytes);
            expectMoved(equal, rank, place, call.root, block);
            expectMoved(varying, rank, mine.apply(rank), call.root, blocks.get(rank));
          }
        },
        999,
        1024);
  }

  @Test
  void allGatherGivesEveryRankEveryBlock() {
    forCalls(
        call -> {
          DataFlow flow = call.trace(p -> p.allGather(call.bytes, call.inPlace));
          Blocks blocks = Blocks.equal(Span.OUTPUT, call.bytes);
          expectGathered(
              call, flow, blocks, r -> call.inPlace ? blocks.get(r) : Span.input(call.bytes));
        },
        100,
        1024);
  }

  @Test
  void allGatherVaryingGivesEveryRankEveryBlock() {
    forCalls(
        call -> {
          Blocks blocks = call.blocksOf(0, Span.OUTPUT);
          Blocks mine = r -> call.inPlace ? blocks.get(r) : Span.input(blocks.get(r).bytes());
          expectGathered(
              call, call.trace(p -> p.allGatherVarying(mine.get(p.rank()), blocks)), blocks, mine);
        },
        100);
  }

  private static void expectGathered(Call call, DataFlow flow, Blocks blocks, Blocks origins) {
    for (int rank = 0; rank < call.size(); rank++) {
      for (int from = 0; from < call.size(); from++) {
        expectMoved(flow, rank, blocks.get(from), from, origins.get(from));
      }
    }
  }

  @Test
  void allToAllTransposesTheBlocks() {
    forCalls(
        call -> {
          DataFlow flow = call.trace(p -> p.allToAll(call.bytes, call.inPlace));
          expectTransposed(
              call,
              flow,
              _ -> Blocks.equal(call.source(), call.bytes),
              _ -> Blocks.equal(Span.OUTPUT, call.bytes));
        },
        100);
  }

  /** Following its million blocks would take half a minute. */
  @Test
  void allToAllAt1024RanksTakesTenRoundsOfMatchingMessages() {
    List<Schedule> schedules =
        Planner.forAllRanks(HostLayout.filled(1024, 1024), planner -> planner.allToAll(8, false));
    assertThat(Simulator.predict(schedules, (_, _, _) -> 1)).isEqualTo(10);
  }

  @Test
  void allToAllVaryingTransposesTheBlocks() {
    forCalls(
        call -> {
          IntFunction<Blocks> in = rank -> call.blocksOf(rank, call.source());
          IntFunction<Blocks> out = rank -> call.blocksOf(rank, Span.OUTPUT);
          DataFlow flow =
              call.trace(
                  p -> p.allToAllVarying(in.apply(p.rank()), out.apply(p.rank()), call.inPlace));
          expectTransposed(call, flow, in, out);
        },
        100);
  }

  private static void expectTransposed(
      Call call, DataFlow flow, IntFunction<Blocks> in, IntFunction<Blocks> out) {
    for (int rank = 0; rank < call.size(); rank++) {
      for (int from = 0; from < call.size(); from++) {
        expectMoved(flow, rank, out.apply(rank).get(from), from, in.apply(from).get(rank));
      }
    }
  }

  @Test
  void twoRanksAllReduceWithoutACopyOrScratch() {
    Planner planner = new Planner(0, HostLayout.filled(2, 2));
    assertThat(planner.allReduce(8, Reduction.ofElements(8), false).steps())
        .containsExactly(
            new Step.Send(1, Span.input(8)),
            new Step.ReceiveReduce(1, Span.input(8), Span.output(8), false),
            new Step.Wait());
    Schedule large = planner.allReduce(1 << 20, Reduction.ofElements(8), false);
    assertThat(large.scratchBytes()).isZero();
    assertThat(large.steps()).noneMatch(step -> step instanceof Step.Copy);
  }

  @Test
  void aBroadcastCrossesTheNetworkOnceForEachHost() {
    HostLayout layout =
        new HostLayout(IntStream.range(0, 64).map(rank -> rank % 4).toArray(), false);
    List<Schedule> schedules = Planner.forAllRanks(layout, planner -> planner.broadcast(8, 21));
    int crossings = 0;
    for (int rank = 0; rank < layout.size(); rank++) {
      for (Step step : schedules.get(rank).steps()) {
        if (step instanceof Step.Send send && layout.hostOf(send.peer()) != layout.hostOf(rank)) {
          crossings++;
        }
      }
    }
    assertThat(crossings).isEqualTo(3);
  }
}
