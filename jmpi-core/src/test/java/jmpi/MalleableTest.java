package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jmpi.Malleable.Outcome;
import jmpi.Numbered.Axis;
import jmpi.internal.runtime.ThreadJobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MalleableTest {
  private static final Codec<Integer> INTEGER = Codec.of(Integer.class);
  private static final List<Numbered> ROD =
      List.of(new Numbered(double[].class, List.of(new Axis(20, 0, 1, 1))));

  private final List<Integer> sizes = new CopyOnWriteArrayList<>();

  /** Asks for each size in turn, checks all state at every safe point, and notes the sizes. */
  private RankProgram tour(
      SizeRules rules,
      List<Numbered> shapes,
      BiConsumer<Malleable, Communicator> more,
      int... wanted) {
    return world -> {
      Malleable job = Malleable.of(world, "tour", rules);
      List<DistributedArray<?>> arrays = new ArrayList<>();
      shapes.forEach(shape -> arrays.add(shape.register(job, "array " + arrays.size())));
      Tokens tokens = Tokens.register(job);
      Replicated<Integer> round = job.replicated("round", INTEGER, 0);
      more.accept(job, world);
      for (; round.get() <= wanted.length; round.set(round.get() + 1)) {
        Outcome outcome = job.safePoint();
        if (outcome == Outcome.LEAVE) {
          return;
        }
        if (outcome == Outcome.FRESH) {
          tokens.held = Tokens.dueTo(job.world());
        }
        assertThat(tokens.held).isEqualTo(Tokens.dueTo(job.world()));
        for (int n = 0; n < arrays.size(); n++) {
          if (outcome != Outcome.FRESH) {
            // Only a resize fills the halos of its own accord.
            if (outcome == Outcome.UNCHANGED) {
              arrays.get(n).exchangeHalos();
            }
            shapes.get(n).check(arrays.get(n), round.get() - 1, job.world());
          }
          shapes.get(n).fill(arrays.get(n), round.get());
        }
        if (job.world().rank() == job.world().size() - 1 && round.get() < wanted.length) {
          job.requestSize(wanted[round.get()]);
        }
        if (job.world().rank() == 0) {
          sizes.add(job.world().size());
        }
      }
    };
  }

  private RankProgram tour(SizeRules rules, List<Numbered> shapes, int... wanted) {
    return tour(rules, shapes, (_, _) -> {}, wanted);
  }

  @Test
  void arraysOfEveryShapeKeepTheirCellsAndGetTheirHalos() {
    Random random = new Random(7);
    List<Numbered> shapes = Stream.generate(() -> Numbered.random(random)).limit(60).toList();

    Mpi.run(1, tour(SizeRules.any(), shapes, 1, 4, 4, 2, 3, 8, 8, 6, 1));

    assertThat(sizes).containsExactly(1, 1, 4, 4, 2, 3, 8, 8, 6, 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"SHM", "TCP", "OFI"})
  void partsLongerThanABufferCrossTheRealTransports(Fabric fabric) {
    Numbered big =
        new Numbered(long[].class, List.of(new Axis(601, 0, 1, 1), new Axis(499, 7, 0, 0)));

    fabric.run(1, tour(SizeRules.any(), List.of(big), 2, 3, 1));

    assertThat(sizes).containsExactly(1, 2, 3, 1);
  }

  @Test
  void blocksLieAsDocumented() {
    Mpi.run(
        3,
        world -> {
          Malleable job = Malleable.of(world, "layout");
          DistributedArray<int[]> block =
              job.array("b", int[].class, Distribution.block(8).withHalo(1));
          DistributedArray<int[]> cyclic =
              job.array("c", int[].class, Distribution.blockCyclic(9, 2));
          job.safePoint();
          long[][] blocks = {{-1, 0, 1, 2, 3}, {2, 3, 4, 5, 6}, {5, 6, 7, 8}};
          long[][] cycles = {{0, 1, 6, 7}, {2, 3, 8}, {4, 5}};
          assertThat(indices(block)).isEqualTo(blocks[world.rank()]);
          assertThat(indices(cyclic)).isEqualTo(cycles[world.rank()]);
        });
  }

  private static long[] indices(DistributedArray<int[]> array) {
    return IntStream.range(0, array.local().length)
        .mapToLong(i -> array.globalIndex(0, i))
        .toArray();
  }

  @Test
  void aWishIsHeldToTheMinimumMaximumAndFactor() {
    Mpi.run(4, tour(SizeRules.any().minimum(2).maximum(9).factor(2), ROD, 1, 100, 7));

    assertThat(sizes).containsExactly(4, 2, 8, 4);
  }

  @Test
  void aWishWaitsForTheLeastNumberOfSafePoints() {
    Mpi.run(1, tour(SizeRules.any().iterations(3), ROD, 2, 3, 3, 3, 1));

    assertThat(sizes).containsExactly(1, 2, 2, 2, 3, 3);
  }

  @Test
  void theUserCanAskForALongerTimeBetweenResizes() {
    SizeRules rules = SizeRules.any().interval(Duration.ofNanos(1));

    Fabric.THREADS.run(1, Map.of("resize.interval", "3600"), tour(rules, ROD, 2, 3, 3));

    assertThat(sizes).containsExactly(1, 2, 2, 2);
  }

  @Test
  void aNewcomerThatDiesWhileStateMovesLeavesTheJobAsItWas() {
    AtomicBoolean once = new AtomicBoolean(true);
    BiConsumer<Malleable, Communicator> trap =
        (job, world) ->
            // Its name puts it after the arrays and before the tokens.
            job.replicated(
                "poison",
                new Codec<Integer>() {
                  @Override
                  public byte[] encode(Integer value) {
                    return new byte[1];
                  }

                  @Override
                  public Integer decode(byte[] bytes) {
                    if (Malleable.isNewcomer(world) && once.getAndSet(false)) {
                      ThreadJobs.kill(world);
                    }
                    return 0;
                  }
                },
                0);

    Mpi.run(2, tour(SizeRules.any(), ROD, trap, 4, 3));

    assertThat(sizes).containsExactly(2, 2, 3);
  }

  @Test
  void newcomersWithOtherStateAreSentAway() {
    BiConsumer<Malleable, Communicator> odd =
        (job, world) -> job.replicated(Malleable.isNewcomer(world) ? "new" : "old", INTEGER, 0);

    Mpi.run(2, tour(SizeRules.any(), ROD, odd, 3, 1));

    assertThat(sizes).containsExactly(2, 2, 1);
  }

  @Test
  void aSizeWithNoGridIsNotTaken() {
    BiConsumer<Malleable, Communicator> picky =
        (job, _) ->
            job.array("p", int[].class, n -> new int[] {n == 3 ? 4 : n}, Distribution.block(5));

    Mpi.run(4, tour(SizeRules.any(), ROD, picky, 3, 2));

    assertThat(sizes).containsExactly(4, 4, 2);
  }

  @Test
  void theWorldOfAnEarlierSizeAndARankThatLeftRefuseCalls() {
    Mpi.run(
        2,
        world -> {
          Malleable job = Malleable.of(world, "stale");
          job.safePoint();
          job.requestSize(1);
          assertThat(job.safePoint())
              .isEqualTo(world.rank() == 0 ? Outcome.RESIZED : Outcome.LEAVE);
          assertThatThrownBy(world::barrier).hasMessageContaining("closed");
          if (world.rank() == 1) {
            assertThatThrownBy(job::safePoint).hasMessageContaining("told to leave");
          }
        });
  }

  @Test
  void misuseIsNamed() {
    Mpi.run(
        1,
        world -> {
          Malleable job = Malleable.of(world, "misuse");
          assertThatThrownBy(() -> Malleable.of(world, "second")).hasMessageContaining("once");
          Distribution five = Distribution.block(5);
          DistributedArray<int[][]> grid = job.array("grid", int[][].class, five, five);
          assertThatThrownBy(grid::local).hasMessageContaining("at the top of the loop");
          assertThatThrownBy(() -> job.replicated("grid", INTEGER, 0))
              .hasMessage("\"grid\" is registered already");
          assertThatThrownBy(() -> job.array("deep", int[][].class, five))
              .hasMessageContaining("cannot be a int[][]");
          job.safePoint();
          assertThatThrownBy(() -> grid.setLocal(new int[5][4])).hasMessageContaining("[5, 5]");
          assertThatThrownBy(() -> job.replicated("late", INTEGER, 0))
              .hasMessageContaining("after the first safe point");
        });
    assertThatThrownBy(() -> SizeRules.any().maximum(2).minimum(3))
        .hasMessage("the minimum size 3 is above the maximum 2");
  }

  @Test
  void aJobThatCannotStartFailsItsFirstSafePoint() {
    assertThatThrownBy(() -> Mpi.run(1, tour(SizeRules.any().minimum(2), ROD)))
        .hasMessage("the program runs on at least 2 ranks, not 1");
    assertThatThrownBy(() -> start(world -> Distribution.block(5 + world.rank())))
        .hasMessageContainingAll("rank 1", "a: int[6]", "a: int[5]");
    assertThatThrownBy(() -> start(_ -> Distribution.block(1L << 40)))
        .hasMessageContaining("which no int[] can hold");
  }

  private static void start(Function<Communicator, Distribution> dimension) {
    Mpi.run(
        2,
        world -> {
          Malleable job = Malleable.of(world, "start");
          job.array("a", int[].class, dimension.apply(world));
          job.safePoint();
        });
  }
}
