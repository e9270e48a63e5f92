package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResizeTest {
  private static final String DECK =
      """
      *clover
      state 1 density=0.2 energy=1 xvel=0.1
      state 2 density=1 energy=2.5 yvel=-0.3 geometry=circle xmin=4 ymin=5 radius=3
      xmax=10 ymax=10 x_cells=%d y_cells=%d end_step=40 end_time=1000 visit_frequency=1000
      *endclover
      """;
  private static final String LAST_SNAPSHOT = "clover.00000.00001.00040.vtk";

  @TempDir Path fixed;
  @TempDir Path resized;

  /** On 5 x 4 cells, some of the 6 ranks have none. */
  @ParameterizedTest
  @CsvSource({"23, 19, into 3 by 2 chunks", "5, 4, 2 of the ranks have no cells"})
  void everyFieldEndsAsOnOneRankBitForBit(int nx, int ny, String onSix) throws IOException {
    Files.writeString(fixed.resolve("clover.in"), DECK.formatted(nx, ny));
    Files.writeString(resized.resolve("clover.in"), DECK.formatted(nx, ny));
    Outcome.of(CloverLeaf.APP, 1, fixed);

    Outcome outcome = Outcome.of(CloverLeaf.APP, 1, resized, "--resize-at", "5:4,12:2,19:6,31:1");

    assertThat(outcome.figure("resizes")).isEqualTo(4);
    assertThat(outcome.out()).containsOnlyOnce("CloverLeaf").contains(onSix);
    assertThat(resized.resolve(LAST_SNAPSHOT)).hasSameBinaryContentAs(fixed.resolve(LAST_SNAPSHOT));
    assertThat(resized.resolve("clover.00031.visit")).content().contains(LAST_SNAPSHOT);
  }
}
