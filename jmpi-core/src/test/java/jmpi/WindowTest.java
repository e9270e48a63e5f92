package jmpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static jmpi.Window.Lock.EXCLUSIVE;
import static jmpi.Window.Lock.SHARED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jmpi.MpiException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowTest {
  static void assertRefused(Kind kind, String words, Runnable call) {
    assertThatExceptionOfType(MpiException.class)
        .isThrownBy(call::run)
        .withMessageContaining(words)
        .satisfies(error -> assertThat(error.kind()).isEqualTo(kind));
  }

  @ParameterizedTest
  @EnumSource
  void randomAccessesBetweenFencesMatchASequentialModel(Fabric fabric) {
    int size = 4;
    int length = 200_000;
    fabric.run(
        size,
        world -> {
          Random random = new Random(1);
          int[][] model = new int[size][length];
          int[] mine = new int[length];
          try (Window window = Window.create(world, Data.of(mine))) {
            window.fence();
            for (int round = 0; round < 20; round++) {
              int shift = random.nextInt(size);
              int[] got = {};
              int[] expected = {};
              for (int origin = 0; origin < size; origin++) {
                int target = (origin + shift) % size;
                int count = random.nextInt(1 << random.nextInt(17));
                int stride = 1 + random.nextInt(3);
                int at = random.nextInt(length - count * stride);
                int verb = random.nextInt(4);
                int[] values = random.ints(count).toArray();
                int[] before = new int[count];
                for (int i = 0; i < count; i++) {
                  before[i] = model[target][at + i * stride];
                  model[target][at + i * stride] =
                      verb == 0 ? values[i] : verb == 1 ? before[i] : before[i] + values[i];
                }
                if (origin == world.rank()) {
                  got = new int[verb % 2 * count];
                  expected = Arrays.copyOf(before, got.length);
                  Datatype type = Datatype.vector(count, 1, stride, Datatype.INT);
                  access(window, verb, Data.of(values), Data.of(got), target, at, type);
                }
              }
              window.fence();
              assertThat(got).isEqualTo(expected);
              assertThat(mine).isEqualTo(model[world.rank()]);
              window.fence();
            }
          }
        });
  }

  private static void access(
      Window window, int verb, Data values, Data got, int target, int at, Datatype type) {
    switch (verb) {
      case 0 -> window.put(values, target, at, type);
      case 1 -> window.get(got, target, at, type);
      case 2 -> window.accumulate(values, target, at, type, Op.SUM);
      default -> window.getAndAccumulate(values, got, target, at, type, Op.SUM);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM_AND_TCP"})
  void fetchAndAddSwapAndLocksLoseNoUpdate(Fabric fabric) {
    int rounds = 20;
    fabric.run(
        4,
        world -> {
          Window window = Window.allocate(world, world.rank() == 0 ? 24 : 0, Long.BYTES);
          long[] tickets = new long[rounds];
          long[] seen = new long[1];
          for (int i = 0; i < rounds; i++) {
            window.lockAll();
            window.getAndAccumulate(one(1), Data.of(tickets, i, 1), 0, 0, Op.SUM);
            long guess;
            do {
              guess = seen[0];
              window.compareAndSwap(one(guess), one(guess + 1), Data.of(seen), 0, 1);
              window.flush(0);
            } while (seen[0] != guess);
            window.unlockAll();
            window.lock(EXCLUSIVE, 0);
            window.startGet(Data.of(seen), 0, 2, Datatype.LONG).await();
            window.put(one(seen[0] + 1), 0, 2);
            window.unlock(0);
          }
          assertThat(world.allGatherVarying(tickets))
              .containsExactlyInAnyOrder(LongStream.range(0, 4L * rounds).toArray());
          if (world.rank() == 0) {
            assertThat(window.memory().toArray(JAVA_LONG)).containsOnly(4L * rounds);
          }
          window.closeCollectively();
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"THREADS", "SHM", "TCP", "OFI"})
  void aTargetThatMakesNoCallIsStillServedEvenAfterItHasClosed(Fabric fabric) {
    CountDownLatch written = new CountDownLatch(1);
    double[] values = new Random(2).doubles(300_000).toArray();
    fabric.run(
        2,
        world -> {
          double[] mine = new double[values.length];
          try (Window window = Window.create(world, Data.of(mine))) {
            if (world.rank() == 0) {
              window.lock(EXCLUSIVE, 1);
              window.put(Data.of(values), 1, 0);
              window.unlock(1);
              written.countDown();
              return;
            }
          }
          written.await();
          assertThat(mine).isEqualTo(values);
        });
  }

  @Test
  void accumulationsFromOneRankHappenInOrderWhateverTheirSize() {
    Fabric.TCP.run(
        2,
        world -> {
          int[] mine = new int[200_000];
          int[] sevens = new int[mine.length];
          Arrays.fill(sevens, 7);
          try (Window window = Window.create(world, Data.of(mine))) {
            window.fence();
            window.accumulate(Data.of(sevens), 1 - world.rank(), 0, Op.REPLACE);
            window.accumulate(
                Data.of(new int[] {3}), 1 - world.rank(), mine.length - 1, Op.PRODUCT);
            window.fence();
          }
          assertThat(mine).startsWith(7).endsWith(7, 21);
        });
  }

  @Test
  void paddedPairsAccumulateAcrossBatches() {
    int count = 5000;
    Datatype pair = Datatype.pair(Datatype.LONG, Datatype.INT);
    Fabric.SHM.run(
        3,
        world -> {
          try (Window window = Window.allocate(world, count * pair.extent(), 1)) {
            MemorySegment pairs = Arena.ofAuto().allocate(count * pair.extent(), 8);
            for (int i = 0; i < count; i++) {
              pairs.set(JAVA_LONG, i * pair.extent(), i % 3 == world.rank() ? 9 : 1);
              pairs.set(JAVA_INT, i * pair.extent() + 8, world.rank());
            }
            window.fence();
            window.accumulate(Data.of(pairs, pair), 0, 0, Op.MAX_LOCATION);
            window.fence();
            for (int i = 0; world.rank() == 0 && i < count; i++) {
              assertThat(window.memory().get(JAVA_INT, i * pair.extent() + 8)).isEqualTo(i % 3);
            }
          }
        });
  }

  @Test
  void postAndStartPassValuesRoundARing() {
    Fabric.SHM_AND_TCP.run(
        4,
        world -> {
          int left = (world.rank() + 3) % 4;
          int right = (world.rank() + 1) % 4;
          long[] mine = new long[1];
          try (Window window = Window.create(world, Data.of(mine))) {
            for (int round = 0; round < 20; round++) {
              window.post(left);
              window.start(right);
              window.put(one(100L * round + world.rank()), right, 0);
              window.complete();
              if (round % 2 == 0) {
                window.awaitOrigins();
              }
              while (round % 2 == 1 && !window.testOrigins()) {
                Thread.onSpinWait();
              }
              assertThat(mine).containsExactly(100L * round + left);
            }
          }
        });
  }

  @Test
  void ranksLoadAndStoreEachOthersSharedMemory() {
    Fabric.SHM.run(
        3,
        world -> {
          Window window = Window.allocateShared(world, 4L * world.rank(), Integer.BYTES);
          window.fence();
          if (world.rank() == 0) {
            window.sharedMemory(1).set(JAVA_INT, 0, 5);
            window.put(Data.of(new int[] {6}), 2, 0);
          }
          window.accumulate(Data.of(new int[] {1}), 2, 1, Op.SUM);
          window.fence();
          assertThat(window.sharedMemory(1).toArray(JAVA_INT)).containsExactly(5);
          assertThat(window.sharedMemory(2).toArray(JAVA_INT)).containsExactly(6, 3);
          assertThat(window.sharedMemory(2).address() - window.sharedMemory(1).address())
              .isEqualTo(4);
          MemorySegment memory = window.memory();
          window.closeCollectively();
          assertThat(memory.scope().isAlive()).isFalse();
        });
  }

  @Test
  void aSharedWindowAcrossHostsIsRefusedOnEveryRank() {
    Fabric.SHM_AND_TCP.run(
        2,
        world ->
            assertRefused(Kind.ARGUMENT, "one host", () -> Window.allocateShared(world, 8, 1)));
  }

  @Test
  void aDynamicWindowReachesOnlyWhatIsAttached() {
    Fabric.TCP.run(
        2,
        world -> {
          int other = 1 - world.rank();
          try (Window window = Window.dynamic(world)) {
            long gone = window.attach(Data.of(new long[4]));
            long[] kept = new long[2];
            long there = world.allGather(window.attach(Data.of(kept)))[other];
            window.detach(gone);
            window.fence();
            window.put(one(9), other, there + 8);
            window.put(one(9), other, there + 16);
            assertRefused(Kind.BUFFER, "rank " + other + " refused", window::fence);
            assertThat(kept).containsExactly(0, 9);
            Request read = window.startGet(one(0), other, gone, Datatype.LONG);
            assertRefused(Kind.BUFFER, "no memory", read::await);
            window.fence();
          }
        });
  }

  @Test
  void confinedAndStridedOriginsAndLargeTypeDescriptionsWork() {
    int count = 30_000;
    long[] offsets = LongStream.range(0, count).map(i -> i * 7919 % count).toArray();
    Datatype shuffled = Datatype.indexed(1, offsets, Datatype.INT);
    Fabric.SHM.run(
        2,
        world -> {
          int other = 1 - world.rank();
          int[] mine = new int[count];
          try (Window window = Window.create(world, Data.of(mine));
              Arena arena = Arena.ofConfined()) {
            MemorySegment out =
                arena.allocateFrom(JAVA_INT, IntStream.range(0, 2 * count).toArray());
            MemorySegment back = arena.allocate(JAVA_INT, count);
            Data evens = Data.of(out).as(Datatype.vector(count, 1, 2, Datatype.INT), 1);
            window.lock(SHARED, other);
            window.startPut(evens, other, 0, shuffled).await();
            window.flush(other);
            window.get(Data.of(back, Datatype.INT), other, 0, shuffled);
            window.unlock(other);
            world.barrier();
            assertThat(mine[7919]).isEqualTo(2);
            assertThat(back.toArray(JAVA_INT))
                .isEqualTo(IntStream.range(0, count).map(i -> 2 * i).toArray());
            assertRefused(Kind.BUFFER, "confined", () -> Window.create(world, Data.of(back)));
          }
        });
  }

  @Test
  void freedWindowMemoryFailsTheOriginAndNotTheTarget() {
    Fabric.THREADS.run(
        2,
        world -> {
          Arena arena = Arena.ofShared();
          try (Window window = Window.create(world, Data.of(arena.allocate(8)))) {
            arena.close();
            window.fence();
            window.put(one(1), 1 - world.rank(), 0);
            assertRefused(Kind.BUFFER, "freed", window::fence);
          }
        });
  }

  @Test
  void wrongAccessesAreRefusedAndLeaveTheWindowUsable() {
    Fabric.THREADS.run(
        2,
        world -> {
          long[] mine = new long[4];
          Window window = Window.create(world, Data.of(mine));
          Data ints = Data.of(new int[2]);
          window.fence();
          assertRefused(Kind.BUFFER, "rank 1's window of 32 bytes", () -> window.put(ints, 1, 4));
          assertRefused(Kind.BUFFER, "displacement -1", () -> window.get(ints, 1, -1));
          assertRefused(Kind.BUFFER, "outside", () -> window.put(ints, 1, 1L << 61));
          assertRefused(Kind.RANK, "rank 2", () -> window.put(ints, 2, 0));
          assertRefused(
              Kind.TYPE, "long", () -> window.accumulate(ints, 1, 0, Datatype.LONG, Op.SUM));
          assertRefused(
              Kind.OPERATOR,
              "predefined",
              () -> window.accumulate(ints, 1, 0, Op.ofInts(Math::max)));
          assertRefused(
              Kind.OPERATOR,
              "double",
              () -> window.accumulate(Data.of(new double[1]), 1, 0, Op.BITWISE_OR));
          assertRefused(Kind.TYPE, "one", () -> window.compareAndSwap(ints, ints, ints, 1, 0));
          assertRefused(Kind.STATE, "memory", window::memory);
          window.startPut(ints, PointToPoint.NO_RANK, 99, Datatype.INT).await();
          window.put(one(5), 1 - world.rank(), 3);
          window.closeCollectively();
          assertThat(mine).containsExactly(0, 0, 0, 5);
          assertRefused(Kind.CLOSED, "closed", window::fence);
          window.close();
        });
  }

  @Test
  void callsOutOfTheirEpochAreRefused() {
    Mpi.run(
        1,
        world -> {
          Window window = Window.allocate(world, 8, 1);
          assertRefused(Kind.STATE, "no fence, start or lock", () -> window.put(one(1), 0, 0));
          assertRefused(Kind.STATE, "not locked", () -> window.unlock(0));
          assertRefused(Kind.STATE, "not locked", () -> window.flush(0));
          assertRefused(Kind.STATE, "without start", window::complete);
          assertRefused(Kind.STATE, "without post", window::awaitOrigins);
          window.lock(SHARED, 0);
          assertRefused(Kind.STATE, "holds a lock", () -> window.lock(SHARED, 0));
          assertRefused(Kind.STATE, "holds a lock", window::fence);
          assertRefused(Kind.STATE, "holds a lock", window::unlockAll);
          assertRefused(Kind.STATE, "holds a lock", window::closeCollectively);
          window.unlock(0);
          window.fence();
          window.put(one(1), 0, 0);
          assertRefused(Kind.STATE, "waiting for a fence", window::lockAll);
          window.closeCollectively();
        });
  }

  @Test
  void closingGivesUpALockThatAnotherRankWaitsFor() {
    Fabric.THREADS.run(
        2,
        world -> {
          try (Window window = Window.allocate(world, 8, 1)) {
            if (world.rank() == 1) {
              window.lock(EXCLUSIVE, 0);
              world.barrier();
              window.put(one(4), 0, 0);
            } else {
              world.barrier();
              window.lock(SHARED, 0);
              assertThat(window.memory().get(JAVA_LONG, 0)).isEqualTo(4);
            }
          }
        });
  }

  private static Data one(long value) {
    return Data.of(new long[] {value});
  }
}
