package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jmpi.MpiException.Kind;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the comparison with a model leaves out: conveniences, requests, cost and errors. */
class CollectivesTest {
  private static void assertRefused(Kind kind, String message, ThrowingCallable call) {
    assertThatThrownBy(call)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(MpiException.class, e -> assertThat(e.kind()).isEqualTo(kind));
  }

  @Test
  void singleValuesNeedNoBuffers() {
    Fabric.THREADS.run(
        3,
        world -> {
          int rank = world.rank();
          assertThat(world.broadcast(rank, 2)).isEqualTo(2);
          assertThat(world.broadcast(1L << (40 + rank), 1)).isEqualTo(1L << 41);
          assertThat(world.broadcast(rank + 0.5, 0)).isEqualTo(0.5);
          assertThat(world.allReduce(rank, Op.SUM)).isEqualTo(3);
          assertThat(world.allReduce(1L << (40 + rank), Op.BITWISE_OR)).isEqualTo(7L << 40);
          assertThat(world.allReduce(rank + 0.5, Op.SUM)).isEqualTo(4.5);
          assertThat(world.allReduce(rank == 1, Op.LOGICAL_OR)).isTrue();
          assertThat(world.allReduce(rank == 1, Op.LOGICAL_AND)).isFalse();
          assertThat(world.allGather(rank / 2.0)).containsExactly(0, 0.5, 1);
          assertThat(world.scan(rank + 2L, Op.PRODUCT)).isEqualTo(new long[] {2, 6, 24}[rank]);
          assertThat(world.exclusiveScan(rank + 2, Op.SUM)).isEqualTo(new int[] {0, 2, 5}[rank]);
          assertThat(world.exclusiveScan(5, Op.MIN)).isEqualTo(rank == 0 ? Integer.MAX_VALUE : 5);
          assertThat(world.exclusiveScan(3.0, Op.PRODUCT)).isEqualTo(Math.pow(3, rank));
        });
  }

  @Test
  void arraysOfAnyLengthAreJoinedInRankOrder() {
    Fabric.THREADS.run(
        4,
        world -> {
          int[] mine = IntStream.range(0, world.rank()).toArray();
          int[] joined = {0, 0, 1, 0, 1, 2};
          assertThat(world.allGatherVarying(mine)).isEqualTo(joined);
          assertThat(world.gatherVarying(mine, 2))
              .isEqualTo(world.rank() == 2 ? joined : new int[0]);
          assertThat(world.allGatherVarying(new byte[0])).isEmpty();
        });
  }

  @Test
  void blocksThatAreSentFromElsewhereInOneArrayNeedTwoViews() {
    Mpi.run(
        1,
        world -> {
          int[] cells = {7, 0};
          Data one = Data.of(cells);
          long[] counts = {1};
          long[] from = {0};
          long[] to = {1};
          assertRefused(
              Kind.ARGUMENT,
              "pass two views",
              () -> world.allToAllVarying(one, counts, from, one, counts, to));
          world.allToAllVarying(one, counts, from, Data.of(cells), counts, to);
          assertThat(cells).containsExactly(7, 7);
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"SHM", "SHM_AND_TCP"})
  void aSumOfDoublesHasTheSameBitsOnEveryRankAndRun(Fabric fabric) {
    fabric.run(
        7,
        world -> {
          for (int length : new int[] {1, 3_000, 70_001}) {
            double[] mine =
                new SplittableRandom(world.rank())
                    .doubles(length, -30, 30)
                    .map(Math::exp)
                    .toArray();
            double[] sum = new double[length];
            world.allReduce(Data.of(mine), Data.of(sum), Op.SUM);
            world.nonblocking().allReduce(Data.of(mine), Op.SUM).await();
            assertThat(world.allGather(Arrays.hashCode(sum))).containsOnly(Arrays.hashCode(mine));
          }
        });
  }

  @Test
  void aLongVectorOfPaddedPairsFindsEachMinimumsRank() {
    Datatype pair = Datatype.pair(Datatype.DOUBLE, Datatype.INT);
    Fabric.SHM.run(
        3,
        world -> {
          MemorySegment pairs = Arena.ofAuto().allocate(5_000 * pair.extent(), 8);
          for (long i = 0; i < 5_000; i++) {
            pairs.set(JAVA_DOUBLE, i * pair.extent(), i % 3 == world.rank() ? -1.0 : 1.0);
            pairs.set(JAVA_INT, i * pair.extent() + 8, world.rank());
          }
          world.allReduce(Data.of(pairs, pair), Op.MIN_LOCATION);
          assertThat(
                  LongStream.range(0, 5_000)
                      .filter(i -> pairs.get(JAVA_INT, i * pair.extent() + 8) != i % 3))
              .isEmpty();
        });
  }

  @Test
  void aVectorOfOverTwoGibibytesIsReducedToItsEnd() {
    long count = (1L << 28) + 1_001;
    Fabric.SHM.run(
        2,
        world -> {
          try (Arena arena = Arena.ofShared()) {
            MemorySegment vector = arena.allocate(JAVA_LONG, count);
            long[] marked = {0, count / 2, 1L << 28, count - 1};
            for (long index : marked) {
              vector.setAtIndex(JAVA_LONG, index, index + world.rank());
            }
            world.allReduce(Data.of(vector, Datatype.LONG), Op.SUM);
            for (long index : marked) {
              assertThat(vector.getAtIndex(JAVA_LONG, index)).isEqualTo(2 * index + 1);
            }
          }
        });
  }

  /** In place, a scan needs as much working memory as the vector has, which here is native. */
  @Test
  void aLongScanInPlaceAddsEveryElement() {
    int length = 2_500_000;
    Fabric.SHM.run(
        3,
        world -> {
          MemorySegment segment = Arena.ofAuto().allocate(JAVA_DOUBLE, length);
          double[] array = IntStream.range(0, length).asDoubleStream().toArray();
          Data vector = world.rank() == 1 ? Data.of(segment, Datatype.DOUBLE) : Data.of(array);
          Data.of(array).copyTo(vector);
          world.scan(vector, vector, Op.SUM);
          vector.copyTo(Data.of(array));
          assertThat(
                  IntStream.range(0, length)
                      .filter(i -> array[i] != (world.rank() + 1.0) * i)
                      .count())
              .isZero();
        });
  }

  @Test
  void aCombinerAlwaysGetsTheWholeVector() {
    int length = 40_000;
    Op checking =
        Op.of(
                (left, right) -> {
                  assertThat(left.count()).isEqualTo(length);
                  Op.SUM.apply(left, right);
                })
            .commutative();
    Fabric.THREADS.run(
        4,
        world -> {
          int[] ones = IntStream.generate(() -> 1).limit(length).toArray();
          world.allReduce(Data.of(ones), checking);
          int[] share = new int[length / 4];
          world.reduceScatter(Data.of(ones), Data.of(share), checking);
          assertThat(share).containsOnly(16);
        });
  }

  @Test
  void anInputThatOverlapsTheOutputIsReadFirst() {
    Fabric.SHM.run(
        3,
        world -> {
          int block = 100_000;
          int[] array = new int[3 * block];
          Arrays.fill(array, 0, block, world.rank() + 1);
          world.allGather(Data.of(array, 0, block), Data.of(array));
          assertThat(IntStream.range(0, array.length).filter(i -> array[i] != i / block + 1))
              .isEmpty();
          world.allToAll(Data.of(array), Data.of(array));
          assertThat(array).containsOnly(world.rank() + 1);
        });
  }

  @Test
  void noRankLeavesABarrierBeforeAllHaveCome() {
    AtomicInteger arrivals = new AtomicInteger();
    Fabric.SHM_AND_TCP.run(
        5,
        world -> {
          for (int round = 1; round <= 100; round++) {
            arrivals.incrementAndGet();
            world.barrier();
            assertThat(arrivals.get()).isGreaterThanOrEqualTo(5 * round);
          }
        });
  }

  @Test
  void manyCollectivesRunAtOnceAndEndInAnyOrder() {
    Fabric.SHM_AND_TCP.run(
        5,
        world -> {
          long[][] sums = new long[30][];
          List<Request> requests = new ArrayList<>();
          for (int i = 0; i < sums.length; i++) {
            sums[i] = new long[i % 2 == 0 ? 1 : 5_000];
            Arrays.fill(sums[i], i);
            requests.add(world.nonblocking().allReduce(Data.of(sums[i]), Op.SUM));
          }
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(5);
          (world.rank() % 2 == 0 ? requests : requests.reversed()).forEach(Request::await);
          for (int i = 0; i < sums.length; i++) {
            assertThat(sums[i]).containsOnly(5L * i);
          }
        });
  }

  @Test
  void aNonblockingCollectiveEndsThoughNoRankWaitsInTheLibrary() {
    Fabric.SHM.run(
        4,
        world -> {
          int[] sum = {1};
          world.nonblocking().allReduce(Data.of(sum), Op.SUM).toFuture().get(60, TimeUnit.SECONDS);
          assertThat(sum).containsExactly(4);
        });
  }

  @Test
  void persistentCollectivesRestartOnFreshDataInEitherOrder() {
    Fabric.THREADS.run(
        3,
        world -> {
          int[] value = new int[1];
          int[] sum = new int[1];
          int[] all = new int[3];
          long[] offsets = {2, 1, 0};
          PersistentRequest adding =
              world.persistent().allReduce(Data.of(value), Data.of(sum), Op.SUM);
          PersistentRequest gathering =
              world
                  .persistent()
                  .allGatherVarying(Data.of(value), Data.of(all), new long[] {1, 1, 1}, offsets);
          Arrays.fill(offsets, 0);
          for (int round = 0; round < 20; round++) {
            value[0] = round + world.rank();
            PersistentRequest.startAll(
                world.rank() == 0 ? adding : gathering, world.rank() == 0 ? gathering : adding);
            Request.awaitAll(adding, gathering);
            assertThat(sum).containsExactly(3 * round + 3);
            assertThat(all).containsExactly(round + 2, round + 1, round);
          }
        });
  }

  @Test
  void countsThatChangeInTheSameArrayAreSeen() {
    Fabric.THREADS.run(
        2,
        world -> {
          int[] all = new int[2];
          Data mine = Data.of(new int[] {world.rank() + 1});
          long[] counts = {1, 1};
          long[] offsets = {0, 1};
          world.allGatherVarying(mine, Data.of(all), counts, offsets);
          Arrays.setAll(offsets, i -> 1 - i);
          world.allGatherVarying(mine, Data.of(all), counts, offsets);
          assertThat(all).containsExactly(2, 1);
        });
  }

  @Test
  void repeatedBlockingCollectivesAllocateNothing() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Fabric.SHM.run(
        2,
        Map.of("wait", "spin"),
        world -> {
          Data in = Data.of(new double[1024]);
          Data out = Data.of(new double[1024]);
          Data half = in.slice(0, 512);
          Data few = out.slice(0, 16);
          Data offHeap = Data.of(Arena.ofAuto().allocate(JAVA_DOUBLE, 4096), Datatype.DOUBLE);
          long[] counts = {512, 512};
          long[] offsets = {512, 0};
          long least = Long.MAX_VALUE;
          // One batch is enough, since going to sleep allocates.
          for (int batch = 0; batch < 20_000 && world.allReduce(least, Op.MAX) > 0; batch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10; i++) {
              world.barrier();
              world.allReduce(1.0, Op.SUM);
              world.allReduce(in, out, Op.SUM);
              world.allReduce(out, Op.SUM);
              world.allReduce(offHeap, Op.SUM);
              world.allReduce(few, Op.MAX);
              world.broadcast(out, i % 2);
              world.allToAll(in, out);
              world.allGatherVarying(half, out, counts, offsets);
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
          }
          assertThat(least).isZero();
        });
  }

  @Test
  void wrongArgumentsNameRankRootAndSizesAndDoNoHarm() {
    Fabric.THREADS.run(
        2,
        world -> {
          Data two = Data.of(new int[2]);
          Data three = Data.of(new int[3]);
          long[] ones = {1, 1};
          if (world.rank() == 1) {
            assertRefused(
                Kind.RANK,
                "rank 1: broadcast of 2 x int (8 bytes) with root 2: the ranks are 0 to 1",
                () -> world.broadcast(two, 2));
            assertRefused(
                Kind.BUFFER,
                "rank 1: gather of 2 x int (8 bytes) into 3 x int (12 bytes) with root 1: the output must have 16 bytes",
                () -> world.gather(two, three, 1));
            assertRefused(
                Kind.BUFFER,
                "cannot be cut into 2 equal blocks",
                () -> world.allToAll(three, three));
            assertRefused(
                Kind.BUFFER,
                "block 1, of 1 elements at offset 3, lies outside the output",
                () -> world.allGatherVarying(three, three, ones, new long[] {0, 3}));
            assertRefused(
                Kind.ARGUMENT,
                "it needs 2 offsets, but has 1",
                () -> world.nonblocking().scatterVarying(two, ones, new long[1], two, 1));
            assertRefused(
                Kind.BUFFER,
                "the counts [1, 1] do not add up",
                () -> world.reduceScatterVarying(three, two, ones, Op.SUM));
            assertRefused(
                Kind.TYPE, "same type", () -> world.allReduce(two, Data.of(new float[2]), Op.SUM));
            assertRefused(
                Kind.OPERATOR,
                "BITWISE_AND is not defined on double",
                () -> world.allReduce(1.0, Op.BITWISE_AND));
            assertRefused(
                Kind.OPERATOR,
                "REPLACE is no operator",
                () -> world.persistent().allReduce(two, Op.REPLACE));
            assertRefused(
                Kind.BUFFER,
                "read-only",
                () -> world.broadcast(Data.of(ByteBuffer.allocate(1).asReadOnlyBuffer()), 0));
          }
          Communicator closed = world.duplicate();
          closed.close();
          assertRefused(Kind.CLOSED, "barrier: the communicator has been closed", closed::barrier);
          assertThat(world.allReduce(1, Op.SUM)).isEqualTo(2);
        });
  }

  @ParameterizedTest
  @EnumSource
  void ranksThatDisagreeOnALengthBothFail(Form form) {
    Fabric.SHM.run(
        2,
        world ->
            assertRefused(
                world.rank() == 0 ? Kind.TRUNCATED : Kind.ARGUMENT,
                world.rank() == 0
                    ? "world rank 1 sent 8 bytes where 4 were due"
                    : "world rank 0 sent 4 bytes where 8 were due",
                () -> form.of(world).allReduce(Data.of(new int[1 + world.rank()]), Op.SUM)));
  }

  @ParameterizedTest
  @EnumSource
  void anOperatorThatThrowsFailsItsCallAndNothingElse(Form form) {
    Op divide = Op.ofInts((left, right) -> left / right);
    Fabric.SHM.run(
        2,
        world -> {
          assertThatThrownBy(() -> form.of(world).allReduce(Data.of(new int[1]), divide))
              .isInstanceOf(MpiException.class)
              .hasCauseInstanceOf(ArithmeticException.class);
          assertThat(world.allReduce(world.rank() == 0 ? 6 : 2, divide)).isEqualTo(3);
        });
  }
}
