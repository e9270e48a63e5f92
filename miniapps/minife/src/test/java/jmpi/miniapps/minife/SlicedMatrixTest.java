package jmpi.miniapps.minife;

import static jmpi.miniapps.minife.SlicedMatrix.MARGIN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlicedMatrixTest {
  /** Small whole numbers make every sum exact, in any order. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 8, 9, 50, 600})
  void multipliesAnySymmetricPatternAsPlainRowsDo(int rows) {
    Random random = new Random(rows);
    int[][] entries = randomSymmetric(rows, random);
    int[][] columns = new int[rows][];
    SlicedMatrix.Builder builder = new SlicedMatrix.Builder(rows);
    for (int row = 0; row < rows; row++) {
      int[] ofRow = entries[row];
      columns[row] = IntStream.range(0, rows).filter(column -> ofRow[column] != 0).toArray();
      builder.addRow(columns[row], columns[row].length);
    }
    SlicedMatrix matrix = builder.build();
    double[] x = matrix.newVector();
    for (int row = 0; row < rows; row++) {
      x[MARGIN + row] = 1 + random.nextInt(9);
    }
    double[] expected = matrix.newVector();
    double dot = 0;
    for (int row = 0; row < rows; row++) {
      double[] terms =
          IntStream.of(entries[row]).filter(entry -> entry != 0).asDoubleStream().toArray();
      matrix.add(row, columns[row], terms, 0);
      for (int i = 0; i < terms.length; i++) {
        expected[MARGIN + row] += terms[i] * x[MARGIN + columns[row][i]];
      }
      dot += expected[MARGIN + row] * x[MARGIN + row];
    }

    double[] y = matrix.newVector();
    assertThat(matrix.multiplyAdd(x, y)).isEqualTo(dot);
    assertThat(y).isEqualTo(expected);
  }

  private static int[][] randomSymmetric(int rows, Random random) {
    int[][] entries = new int[rows][rows];
    for (int row = 0; row < rows; row++) {
      for (int column = row; column < rows; column++) {
        entries[row][column] = random.nextInt(rows) < 5 ? random.nextInt(1, 9) : 0;
        entries[column][row] = entries[row][column];
      }
    }
    return entries;
  }
}
