package jmpi;

import static jmpi.PointToPoint.NO_RANK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jmpi.CartesianTopology.Shift;
import jmpi.DistributedGraphTopology.Edge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TopologyTest {

  @Test
  void balancedGridsAreAsSquareAsCanBe() {
    assertThat(CartesianTopology.balance(6, 0, 0)).containsExactly(3, 2);
    assertThat(CartesianTopology.balance(7, 0, 0)).containsExactly(7, 1);
    assertThat(CartesianTopology.balance(6, 0, 3, 0)).containsExactly(2, 3, 1);
    assertThat(CartesianTopology.balance(72, 0, 0)).containsExactly(9, 8);
    assertThat(CartesianTopology.balance(1000, 0, 0, 0)).containsExactly(10, 10, 10);
    assertThat(CartesianTopology.balance(1)).isEmpty();
    assertThat(CartesianTopology.balance(Integer.MAX_VALUE, 0, 0))
        .containsExactly(Integer.MAX_VALUE, 1);
    assertThatThrownBy(() -> CartesianTopology.balance(7, 0, 3, 0))
        .hasMessage("no grid of 7 ranks has the dimensions [0, 3, 0]");
    assertThatThrownBy(() -> CartesianTopology.balance(8, 2, 2)).isInstanceOf(MpiException.class);
    assertThatThrownBy(() -> CartesianTopology.balance(8, -2, 0)).isInstanceOf(MpiException.class);
  }

  @Test
  void aGridWrapsOnlyItsPeriodicDimensions() {
    Fabric.THREADS.run(
        6,
        world -> {
          CartesianTopology grid =
              CartesianTopology.of(world, new int[] {2, 3}, new boolean[] {false, true});
          assertThat(grid.coordinates(5)).containsExactly(1, 2);
          assertThat(grid.rankAt(1, -2)).isEqualTo(4);
          assertThatThrownBy(() -> grid.rankAt(2, 0))
              .hasMessageContaining("[2, 0] is outside a grid of [2, 3]");
          if (world.rank() == 2) {
            assertThat(grid.shift(0, 1)).isEqualTo(new Shift(NO_RANK, 5));
            assertThat(grid.shift(1, -4)).isEqualTo(new Shift(0, 1));
            assertThat(grid.sources()).containsExactly(NO_RANK, 5, 1, 0);
          }
          CartesianTopology column = grid.sub(true, false);
          assertThat(column.dimensions()).containsExactly(2);
          assertThat(column.communicator().allGather(world.rank()))
              .containsExactly(world.rank() % 3, world.rank() % 3 + 3);
          assertThat(grid.sub(false, true).periodic()).containsExactly(true);
          assertThat(grid.sub(false, false).communicator().size()).isEqualTo(1);
          assertThatThrownBy(() -> CartesianTopology.of(world, new int[] {2, 2}, new boolean[2]))
              .hasMessageContaining("does not have 6 cells");
        });
  }

  /** Where a dimension has one or two ranks, the same rank is both neighbours. */
  @ParameterizedTest
  @EnumSource
  void whatIsSentDownArrivesAsTheBlockFromAbove(Form form) {
    Fabric.SHM_AND_TCP.run(
        6,
        world -> {
          CartesianTopology grid =
              CartesianTopology.of(world, new int[] {2, 1, 3}, new boolean[] {true, true, false});
          int[] sources = grid.sources();
          int[] sent = IntStream.range(0, 6).map(i -> 10 * world.rank() + i).toArray();
          int[] received = {-1, -1, -1, -1, -1, -1};
          form.of(grid).allToAll(Data.of(sent), Data.of(received));
          assertThat(received)
              .isEqualTo(
                  IntStream.range(0, 6)
                      .map(i -> sources[i] == NO_RANK ? -1 : 10 * sources[i] + (i ^ 1))
                      .toArray());
          form.of(grid).allGather(Data.of(new int[] {world.rank()}), Data.of(received));
          assertThat(received)
              .isEqualTo(Arrays.stream(sources).map(rank -> Math.max(rank, -1)).toArray());
        });
  }

  @ParameterizedTest
  @EnumSource
  void graphNeighboursExchangeBlocksOfAnySizeInTheOrderGiven(Form form) {
    int[][] neighbors = {{3, 1}, {0}, {}, {0, 3}};
    Fabric.THREADS.run(
        4,
        world -> {
          GraphTopology graph = GraphTopology.of(world, neighbors);
          int rank = world.rank();
          assertThat(graph.neighbors(3)).containsExactly(0, 3);
          int[] mine = IntStream.generate(() -> rank).limit(rank + 1).toArray();
          long[] counts = Arrays.stream(neighbors[rank]).mapToLong(other -> other + 1).toArray();
          long[] offsets = LongStream.range(0, counts.length).map(i -> i * counts[0]).toArray();
          int[] expected =
              Arrays.stream(neighbors[rank])
                  .flatMap(other -> IntStream.generate(() -> other).limit(other + 1))
                  .toArray();

          int[] gathered = new int[expected.length];
          form.of(graph).allGatherVarying(Data.of(mine), Data.of(gathered), counts, offsets);
          assertThat(gathered).isEqualTo(expected);

          int[] exchanged = new int[expected.length];
          Data[] ins =
              Stream.generate(() -> Data.of(mine)).limit(counts.length).toArray(Data[]::new);
          Data[] outs =
              IntStream.range(0, counts.length)
                  .mapToObj(i -> Data.of(exchanged).slice(offsets[i], counts[i]))
                  .toArray(Data[]::new);
          form.of(graph).allToAll(ins, outs);
          assertThat(exchanged).isEqualTo(expected);
        });
  }

  @Test
  void aOneWayGraphReceivesFromThoseThatNameIt() {
    Fabric.THREADS.run(
        3,
        world -> {
          Topology graph = GraphTopology.of(world, new int[][] {{1}, {2}, {0}});
          int[] value = {world.rank()};
          Data both = Data.of(value);
          graph.allToAll(both, both);
          assertThat(value).containsExactly((world.rank() + 2) % 3);
        });
  }

  @Test
  void edgesReachTheirEndsWhoeverNamesThem() {
    List<List<Edge>> named =
        List.of(
            List.of(new Edge(1, 2, 7), new Edge(0, 0, 8)),
            List.of(),
            List.of(new Edge(1, 2, 9), new Edge(2, 0, 4)));
    Fabric.THREADS.run(
        3,
        world -> {
          int rank = world.rank();
          DistributedGraphTopology graph =
              DistributedGraphTopology.assemble(world, named.get(rank));
          assertThat(graph.sources()).isEqualTo(new int[][] {{0, 2}, {}, {1, 1}}[rank]);
          assertThat(graph.destinations()).isEqualTo(new int[][] {{0}, {2, 2}, {0}}[rank]);
          int[] weights = new int[graph.sources().length];
          graph.allToAll(Data.of(graph.destinationWeights()), Data.of(weights));
          assertThat(weights)
              .isEqualTo(graph.sourceWeights())
              .isEqualTo(new int[][] {{8, 4}, {}, {7, 9}}[rank]);
          assertThatThrownBy(() -> DistributedGraphTopology.of(world, new int[] {3}, new int[0]))
              .hasMessageContaining("3 ranks has no rank 3");
        });
  }
}
