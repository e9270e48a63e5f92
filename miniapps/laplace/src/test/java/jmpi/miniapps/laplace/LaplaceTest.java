package jmpi.miniapps.laplace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaplaceTest {
  @TempDir Path folder;

  private Outcome run(int ranks, String arguments) {
    return Outcome.of(Laplace.APP, ranks, folder, arguments.split(" ", -1));
  }

  /** The figures are those of a plain Jacobi iteration in NumPy, with the documented checksum. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | --threads 1                      | 0
          3 | --threads 2                      | 0
          2 | --warm-up --resize-at 100:3      | 1
          1 | --resize-at 100:4,200:2,300:3    | 3
          2 | --threads 3 --resize-at 9:2,10:1 | 1
          """)
  void theGridIsTheSameBitForBitHoweverItIsCut(int ranks, String arguments, int resizes) {
    Outcome outcome = run(ranks, "--size 37 " + arguments);

    assertThat(outcome.figures())
        .containsEntry("iterations", 778L)
        .containsEntry("checksum", 5937919688940182L)
        .containsEntry("resizes", (long) resizes);
    assertThat(outcome.out()).containsOnlyOnce("Laplace:").containsOnlyOnce("Settled");
  }

  @ParameterizedTest
  @CsvSource({"5, Stopped", "900, Settled"})
  void aCountOfIterationsHoldsBeforeThePlateSettlesAndAfter(long count, String word) {
    Outcome outcome = run(2, "--size 37 --iterations " + count);

    assertThat(outcome.figures()).containsEntry("iterations", count);
    assertThat(outcome.out()).contains(word + " after " + count);
  }

  @Test
  void ranksAndThreadsWithoutRowsChangeNothing() {
    assertThat(run(5, "--size 3 --threads 4 --resize-at 2:2,4:7").figure("checksum"))
        .isEqualTo(run(1, "--size 3").figure("checksum"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --size 0            | --size must be at least 1
          --size 1000000      | cells needs
          --resize-at 10      | takes ITERATION:RANKS
          --resize-at 10:0    | ranks must be at least 1
          --resize-at x:2     | iteration must be a number
          --resize-at 5:2,5:3 | names iteration 5 twice
          """)
  void aBadCallIsRefusedInOneLine(String arguments, String message) {
    Outcome outcome = run(2, arguments);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }
}
