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
  void multipliesAnyPatternAsPlainRowsDo(int rows) {
    Random random = new Random(rows);
    int[][] columns = new int[rows][];
    SlicedMatrix.Builder builder = new SlicedMatrix.Builder(rows);
    for (int row = 0; row < rows; row++) {
      columns[row] = IntStream.range(0, rows).filter(_ -> random.nextInt(rows) < 5).toArray();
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
      double[] terms = random.ints(columns[row].length, 1, 9).asDoubleStream().toArray();
      matrix.add(row, columns[row], terms, 0);
      for (int i = 0; i < terms.length; i++) {
        expected[MARGIN + row] += terms[i] * x[MARGIN + columns[row][i]];
      }
      dot += expected[MARGIN + row] * x[MARGIN + row];
    }

    double[] y = matrix.newVector();
    assertThat(matrix.multiply(x, y)).isEqualTo(dot);
    assertThat(y).isEqualTo(expected);
  }
}
