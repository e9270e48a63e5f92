package jmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded calls of every collective, in every form, checked against a sequential model. */
class CollectiveModelTest {
  private static final int[] LENGTHS = {0, 1, 1, 2, 7, 33, 300, 2_500};
  private static final int LONG_LENGTH = 40_000;
  private static final long UNTOUCHED = -7;

  /** Composes maps x -> ax + b, with a and b in the two halves: associative, not commutative. */
  private static long compose(long f, long g) {
    long slope = f >>> 32;
    return ((slope * (g >>> 32)) << 32) | ((slope * g + f) & 0xFFFF_FFFFL);
  }

  record Operator(Op op, LongBinaryOperator model) {}

  private static final List<Operator> OPERATORS =
      List.of(
          new Operator(Op.SUM, Long::sum),
          new Operator(Op.MAX, Math::max),
          new Operator(Op.ofLongs((a, b) -> a ^ b).commutative(), (a, b) -> a ^ b),
          new Operator(Op.ofLongs(CollectiveModelTest::compose), CollectiveModelTest::compose),
          new Operator(Op.of(CollectiveModelTest::composeAll), CollectiveModelTest::compose));

  private static void composeAll(Data left, Data right) {
    long[] lefts = Memory.contentsOf(left);
    long[] results = Memory.contentsOf(right);
    Arrays.setAll(results, i -> compose(lefts[i], results[i]));
    Data.of(results).copyTo(right);
  }

  @ParameterizedTest
  @EnumSource
  void everyCollectiveAgreesWithTheModelAtOneToNineRanks(Fabric fabric) {
    for (int ranks = 1; ranks <= 9; ranks++) {
      long seed = 100L * fabric.name().length() + ranks;
      fabric.run(ranks, world -> runTrials(world, seed, 4));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"SHM", "SHM_AND_TCP", "THREADS_AND_TCP"})
  void operatorsFollowTheOrderOfAReorderedSplit(Fabric fabric) {
    fabric.run(
        9,
        world -> runTrials(world.split(world.rank() % 4 == 3 ? 1 : 0, world.rank() * 5 % 9), 9, 8));
  }

  @Test
  void theTreesOfLargerCommunicatorsAgreeWithTheModel() {
    Fabric.THREADS.run(13, world -> runTrials(world, 13, 4));
  }

  private static void runTrials(Communicator comm, long seed, int rounds) {
    SplittableRandom agreed = new SplittableRandom(seed);
    List<Consumer<Trial>> collectives =
        List.of(
            Trial::broadcast,
            Trial::reduce,
            Trial::allReduce,
            Trial::scan,
            Trial::exclusiveScan,
            Trial::reduceScatter,
            Trial::gather,
            Trial::scatter,
            Trial::allGather,
            Trial::allToAll);
    for (int round = 0; round < rounds; round++) {
      for (Consumer<Trial> collective : collectives) {
        int length =
            agreed.nextInt(12) == 0 ? LONG_LENGTH : LENGTHS[agreed.nextInt(LENGTHS.length)];
        try (Arena arena = Arena.ofConfined()) {
          collective.accept(new Trial(comm, agreed.split(), arena, length, round % 2 == 1));
        }
      }
      comm.barrier();
    }
  }

  /** One call. All ranks draw the same arguments, but each its own kinds of memory. */
  private static final class Trial {
    final Form.Calls calls;
    final int rank;
    final int size;
    final int length;
    final boolean varying;
    final long seed;
    final int root;
    final boolean inPlace;
    final Operator operator;
    final SplittableRandom own;
    final Arena arena;
    final String description;

    Trial(Communicator comm, SplittableRandom agreed, Arena arena, int length, boolean varying) {
      this.arena = arena;
      this.length = length;
      this.varying = varying;
      rank = comm.rank();
      size = comm.size();
      seed = agreed.nextLong();
      root = agreed.nextInt(size);
      inPlace = agreed.nextInt(3) == 0;
      operator = OPERATORS.get(agreed.nextInt(OPERATORS.size()));
      own = new SplittableRandom(seed + rank);
      Form form = List.of(Form.values()).get(agreed.nextInt(3));
      calls = form.of(comm);
      description =
          "%s, %s, length %d, varying %b, root %d, in place %b, %s"
              .formatted(comm, form, length, varying, root, inPlace, operator.op);
    }

    void broadcast() {
      Data data = data(rank == root ? values(root, 0, length) : untouched(length));
      calls.broadcast(data, root);
      expect(data, values(root, 0, length));
    }

    void reduce() {
      Data in = data(values(rank, 0, length));
      Data out = inPlace ? in : rank == root ? data(untouched(length)) : Data.empty();
      calls.reduce(in, out, operator.op, root);
      expect(
          rank == root ? out : in, rank == root ? combined(size, length) : values(rank, 0, length));
    }

    void allReduce() {
      Data in = data(values(rank, 0, length));
      Data out = inPlace ? in : data(untouched(length));
      calls.allReduce(in, out, operator.op);
      expect(out, combined(size, length));
      expect(in, inPlace ? combined(size, length) : values(rank, 0, length));
    }

    void scan() {
      Data in = data(values(rank, 0, length));
      Data out = inPlace ? in : data(untouched(length));
      calls.scan(in, out, operator.op);
      expect(out, combined(rank + 1, length));
    }

    void exclusiveScan() {
      Data in = data(values(rank, 0, length));
      Data out = inPlace ? in : data(untouched(length));
      long[] before = Memory.contentsOf(out);
      calls.exclusiveScan(in, out, operator.op);
      expect(out, rank == 0 ? before : combined(rank, length));
    }

    void reduceScatter() {
      long[] counts = counts(0);
      int total = (int) LongStream.of(counts).sum();
      int first = (int) LongStream.of(counts).limit(rank).sum();
      int mine = (int) counts[rank];
      Data in = data(values(rank, 0, total));
      Data out = inPlace ? in : data(untouched(mine));
      if (varying) {
        calls.reduceScatterVarying(in, out, counts, operator.op);
      } else {
        calls.reduceScatter(in, out, operator.op);
      }
      expect(out.slice(0, mine), Arrays.copyOfRange(combined(size, total), first, first + mine));
    }

    void gather() {
      long[] counts = counts(0);
      Data out = inPlace || rank == root ? data(onlyOwnBlock(counts)) : Data.empty();
      Data in = inPlace ? out : data(values(rank, 0, counts[rank]));
      if (varying) {
        calls.gatherVarying(in, out, counts, offsets(counts), root);
      } else {
        calls.gather(in, out, root);
      }
      if (rank == root) {
        expect(out, blocks(counts, from -> values(from, 0, counts[from])));
      }
    }

    void scatter() {
      long[] counts = counts(0);
      long[] all = blocks(counts, to -> values(root, to, counts[to]));
      Data in = rank == root ? data(all) : inPlace ? data(untouched(all.length)) : Data.empty();
      Data out = inPlace ? in : data(untouched(counts[rank]));
      if (varying) {
        calls.scatterVarying(in, counts, offsets(counts), out, root);
      } else {
        calls.scatter(in, out, root);
      }
      expect(
          out.slice(inPlace ? offsets(counts)[rank] : 0, counts[rank]),
          values(root, rank, counts[rank]));
    }

    void allGather() {
      long[] counts = counts(0);
      Data out = data(onlyOwnBlock(counts));
      Data in = inPlace ? out : data(values(rank, 0, counts[rank]));
      if (varying) {
        calls.allGatherVarying(in, out, counts, offsets(counts));
      } else {
        calls.allGather(in, out);
      }
      expect(out, blocks(counts, from -> values(from, 0, counts[from])));
    }

    void allToAll() {
      long[] counts = counts(rank);
      long[] offsets = offsets(counts);
      Data in = data(blocks(counts, to -> values(rank, to, counts[to])));
      Data out = inPlace ? in : data(untouched(in.count()));
      if (!varying) {
        calls.allToAll(in, out);
      } else if (own.nextBoolean()) {
        calls.allToAllVarying(in, counts, offsets, out, counts, offsets);
      } else {
        Data[] ins = slices(in, counts, offsets);
        calls.allToAll(ins, inPlace ? ins : slices(out, counts, offsets));
      }
      expect(out, blocks(counts, from -> values(from, rank, counts[from])));
    }

    private Data[] slices(Data all, long[] counts, long[] offsets) {
      return IntStream.range(0, size)
          .mapToObj(i -> all.slice(offsets[i], counts[i]))
          .toArray(Data[]::new);
    }

    /** What passes between a rank and each other, the same in both directions. */
    private long[] counts(int of) {
      return IntStream.range(0, size)
          .mapToLong(
              i -> varying ? length * new SplittableRandom(seed + i + of).nextLong(3) / 2 : length)
          .toArray();
    }

    /** Varying blocks lie in reverse order, with gaps. */
    private long[] offsets(long[] counts) {
      long[] offsets = new long[size];
      long at = 0;
      for (int i = 0; i < size; i++) {
        int block = varying ? size - 1 - i : i;
        offsets[block] = at;
        at += counts[block] + (varying ? 1 : 0);
      }
      return offsets;
    }

    private long[] blocks(long[] counts, IntFunction<long[]> block) {
      long[] offsets = offsets(counts);
      long[] all = untouched(LongStream.of(counts).sum() + (varying ? size : 0));
      for (int i = 0; i < size; i++) {
        System.arraycopy(block.apply(i), 0, all, (int) offsets[i], (int) counts[i]);
      }
      return all;
    }

    private long[] onlyOwnBlock(long[] counts) {
      return blocks(
          counts, i -> inPlace && i == rank ? values(rank, 0, counts[i]) : untouched(counts[i]));
    }

    private long[] values(int from, int to, long count) {
      SplittableRandom random = new SplittableRandom(seed + 1000L * from + to);
      long[] values = new long[(int) count];
      for (int i = 0; i < count; i++) {
        values[i] = random.nextLong() | 1L << 32;
      }
      return values;
    }

    private long[] combined(int ranks, int count) {
      long[] result = values(0, 0, count);
      for (int from = 1; from < ranks; from++) {
        long[] next = values(from, 0, count);
        for (int i = 0; i < count; i++) {
          result[i] = operator.model.applyAsLong(result[i], next[i]);
        }
      }
      return result;
    }

    private static long[] untouched(long count) {
      long[] values = new long[(int) count];
      Arrays.fill(values, UNTOUCHED);
      return values;
    }

    /** Long vectors keep to the quick kinds of memory. */
    private Data data(long[] values) {
      int kinds = values.length > 10_000 ? 4 : Memory.values().length;
      return List.of(Memory.values())
          .get(own.nextBoolean() ? 0 : own.nextInt(kinds))
          .holding(values, arena);
    }

    private void expect(Data data, long[] expected) {
      assertThat(Arrays.mismatch(Memory.contentsOf(data), expected))
          .as("first wrong index; %s", description)
          .isEqualTo(-1);
    }
  }
}
