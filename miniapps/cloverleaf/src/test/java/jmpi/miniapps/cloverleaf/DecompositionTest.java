package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecompositionTest {
  @ParameterizedTest
  @CsvSource({
    "960, 960, 2, 2, 1",
    "960, 960, 12, 4, 3",
    "7680, 3840, 8, 4, 2",
    "30, 100, 7, 1, 7",
    "10, 2, 7, 5, 1",
    "7, 7, 7, 3, 2"
  })
  void usesAllTheRanksItCanWithTheShortestCuts(int nx, int ny, int ranks, int columns, int rows) {
    assertThat(Decomposition.of(new Mesh(nx, ny, 0, 1, 0, 1), ranks))
        .isEqualTo(new Decomposition(columns, rows));
  }
}
