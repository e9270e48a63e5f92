package jmpi.miniapps.minife;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The expected figures are what Mantevo miniFE 2.2 (ref, g++ 12 -O3 -march=native, with print_freq
 * set to 1) prints for {@code mpirun -np RANKS miniFE.x ARGUMENTS}. From the eighth iteration on,
 * its own residuals change with the number of ranks.
 */
class OriginalResultsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, 0, 0 0 29791 753571 29791 29791 753571 753571",
    "2, 0, 0 0 29791 753571 14415 15376 364364 389207",
    "3, 0, 0 0 29791 753571 9610 10416 240149 265174",
    "4, 0, 0 0 29791 753571 6975 7936 176176 201019",
    "7, 0, 1.11111 1.03935 29791 753571 4030 4608 100282 117077",
    "8, 0, 0 0 29791 753571 3375 4096 85184 103823",
    "2, 10, 13.3333 18.8562 29791 753571 12493 17298 314678 438893",
    "4, 20, 20 23.094 29791 753571 5580 9424 140140 239512",
    "7, 35, 40 37.4166 29791 753571 2925 6048 73568 154442"
  })
  void cubeHasTheSameSharesAndResiduals(int ranks, int imbalance, String counts) {
    Outcome outcome = run(ranks, "-nx 30 -load_imbalance " + imbalance);
    assertThat(counts(outcome)).isEqualTo(counts);
    assertThat(residuals(outcome))
        .isEqualTo("31.014 31.014 0.868737 0.43367 0.281176 0.20357 0.156626 0.125218");
    assertThat(outcome.figure("iterations")).isBetween(97.0, 101.0);
    assertThat(outcome.figure("rows")).isEqualTo(29791);
    assertThat(outcome.figure("nonzeros")).isEqualTo(753571);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0 0 12236 300160 12236 12236 300160 300160",
    "2, 7.69231 10.8786 12236 300160 6118 6118 150080 150080",
    "3, 15.3846 13.3235 12236 300160 3762 4370 93184 105056",
    "4, 7.69231 8.88231 12236 300160 2926 3192 71680 78400",
    "7, 17.4825 9.09034 12236 300160 1672 1824 41216 45080",
    "8, 10.6029 8.71907 12236 300160 1463 1596 35840 39200"
  })
  void unevenBoxHasTheSameSharesAndResiduals(int ranks, String counts) {
    Outcome outcome = run(ranks, "-nx 37 -ny 22 -nz 13");
    assertThat(counts(outcome)).isEqualTo(counts);
    assertThat(residuals(outcome))
        .isEqualTo("18.0509 18.0509 1.48601 0.833428 0.566686 0.422271 0.331883 0.270057");
    assertThat(outcome.figure("iterations")).isBetween(133.0, 137.0);
  }

  @Test
  void longBoxStopsAtTheLastIteration() {
    Outcome outcome = run(2, "-nx 5 -ny 9 -nz 60");
    assertThat(residuals(outcome))
        .isEqualTo("24.7127 24.7127 1.04676 0.351734 0.293778 0.403612 0.378273 0.346751");
    assertThat(outcome.figure("iterations")).isEqualTo(200);
  }

  @Test
  void defaultIsTenElementsASide() {
    assertThat(residuals(run(1, "-mv_overlap_comm_comp 0")))
        .isEqualTo("11.0289 11.0289 0.63776 0.312989 0.187376 0.120384 0.0782427 0.0491116");
  }

  /** On two ranks the original misses a fixed face one layer away, and starts at 4.65807. */
  @ParameterizedTest
  @CsvSource({"1", "2", "9"})
  void ranksWithOneLayerOrNoneGiveTheOneRankResult(int ranks) {
    assertThat(run(ranks, "-nx 6 -ny 6 -nz 2").out()).contains("Initial Residual = 4.62876\n");
  }

  private Outcome run(int ranks, String arguments) {
    return Outcome.of(MiniFe.APP, ranks, folder, (arguments + " -print_every 1").split(" "));
  }

  private static String residuals(Outcome outcome) {
    return lastWords(outcome, "Initial Residual.*|Iteration = [1-7] .*");
  }

  private static String counts(Outcome outcome) {
    return lastWords(outcome, " *(Largest|Std Dev|Global N|\\w+ per proc M).*");
  }

  private static String lastWords(Outcome outcome, String pattern) {
    return outcome
        .out()
        .lines()
        .filter(line -> line.matches(pattern))
        .map(line -> line.substring(line.lastIndexOf(' ') + 1))
        .collect(Collectors.joining(" "));
  }
}
