package jmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("memory")
class NestedArraysTest {
  /** Rows of the same lengths on every rank, some of them empty. */
  private static double[][] ragged(int rows, int factor) {
    Random random = new Random(rows);
    double[][] matrix = new double[rows][];
    Arrays.setAll(
        matrix, _ -> random.ints(random.nextInt(40), 0, 99).mapToDouble(x -> x * factor).toArray());
    return matrix;
  }

  @Test
  void raggedRowsAreReducedInPlaceAndIntoOthers() {
    Fabric.SHM_AND_TCP.run(
        4,
        world -> {
          for (int rows : new int[] {0, 1, 7, 20_000}) {
            double[][] mine = ragged(rows, world.rank());
            double[][] sum = ragged(rows, 0);
            world.allReduce(Data.of(mine), Data.of(sum), Op.SUM);
            world.allReduce(Data.of(mine), Op.SUM);
            assertThat(Arrays.deepEquals(sum, ragged(rows, 6))).isTrue();
            assertThat(Arrays.deepEquals(mine, sum)).isTrue();
          }
        });
  }

  @Test
  void anyDepthAndTypeIsSentInRowMajorOrder() {
    Mpi.run(
        1,
        world -> {
          world.send(Data.of(new short[][][] {{{1}, {2, 3}}, {}, {{4}}}), 0, 0);
          assertThat(world.receiveShorts(0, 0)).containsExactly(1, 2, 3, 4);

          boolean[][] flags = new boolean[2][2];
          world.send(new boolean[] {true, false, true}, 0, 0);
          assertThat(world.receive(Data.of(flags), 0, 0).count()).isEqualTo(3);
          assertThat(flags).isDeepEqualTo(new boolean[][] {{true, false}, {true, false}});

          Data matrix = Data.of(new int[][] {{1, 2}, {3, 4}});
          world.send(matrix.slice(1, 3).as(Datatype.vector(2, 1, 2, Datatype.INT), 1), 0, 0);
          assertThat(world.receiveInts(0, 0)).containsExactly(2, 4);

          world.send(matrix, 0, 0);
          assertThatThrownBy(() -> world.receive(Data.of(new float[2][2]), 0, 0))
              .hasMessageContaining("holds int");
        });
  }

  @Test
  void anOutputThatSharesRowsWithTheInputGetsTheRightBlocks() {
    Fabric.SHM.run(
        2,
        world -> {
          int length = 100_000;
          for (int form = 0; form < 3; form++) {
            int[] low = new int[length];
            int[] high = new int[length];
            Arrays.fill(low, 10 * world.rank());
            Arrays.fill(high, 10 * world.rank() + 1);
            Data in = Data.of(new int[][] {low, high});
            if (form == 0) {
              world.allToAll(in, Data.of(new int[][] {high, low}));
              assertThat(high).containsOnly(world.rank());
              assertThat(low).containsOnly(10 + world.rank());
            } else {
              world.scatter(
                  in, List.of(Data.of(high), Data.of(IntBuffer.wrap(high))).get(form - 1), 0);
              assertThat(high).containsOnly(world.rank());
            }
          }
        });
  }

  @Test
  void rowsThatCannotTakeAMessageAreNamed() {
    int[] row = {1};
    assertThatThrownBy(() -> Data.of(new int[][][] {{row}, {{}, null}}))
        .hasMessageContaining("row [1][1] of a nested array is null");
    assertThatThrownBy(() -> Data.of(new int[][] {row, row}))
        .hasMessageContaining("row [1] of a nested array is the same array as an earlier row");
    assertThatThrownBy(() -> Data.of(new String[1][1])).hasMessageContaining("need a Codec");
  }
}
