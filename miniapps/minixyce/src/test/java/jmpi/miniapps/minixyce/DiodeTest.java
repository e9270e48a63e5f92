package jmpi.miniapps.minixyce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiodeTest {
  private final Bench bench;

  DiodeTest(@TempDir Path folder) {
    bench = new Bench(folder);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theCurrentFollowsShockleysLawInBothDirections(int ranks) throws IOException {
    bench.write("clip.net", "V1 1 0 SIN 0 50 1k 1\nR1 1 2 1k\nD1 2 3 7\nR2 3 0 10\n");

    List<double[]> rows = bench.simulate(ranks, "-c clip.net -h 50u --steps 20");

    for (double[] row : rows) {
      double[] x = Bench.unknowns(row);
      double shockley = 1e-14 * Math.expm1((x[1] - x[2]) / 0.025864926);
      assertThat((x[0] - x[1]) / 1e3).isCloseTo(shockley, within(1e-7));
    }
    assertThat(rows).anyMatch(row -> row[4] > 0.04).anyMatch(row -> row[2] < -40);
  }

  @Test
  void aRectifierHoldsItsPeak() throws IOException {
    bench.write("peak.net", "V1 1 0 SIN 0 5 1k 0\nD1 1 2\nC1 2 0 1u\nR1 2 0 1meg\n");

    double[] last = Bench.unknowns(bench.simulate(2, "-c peak.net -h 10u --steps 75").getLast());

    assertThat(last[0]).isCloseTo(-5, within(1e-6));
    assertThat(last[1]).isBetween(4.3, 4.45);
  }
}
