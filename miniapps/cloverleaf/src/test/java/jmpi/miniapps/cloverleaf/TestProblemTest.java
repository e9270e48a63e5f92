package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Outcome;
import jmpi.miniapps.common.Results;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures are from CloverLeaf_ref 1.3, built and run as {@link CloverLeafTest} says. */
class TestProblemTest {
  private static final double ORIGINALS_THIRD_RESULT = 2.58937720778017;

  @TempDir Path folder;

  @Test
  void theThirdOnACoarseMeshMatchesTheOriginalToItsEnd() {
    String deck = Path.of("src/test/resources/decks/late.in").toAbsolutePath().toString();

    Outcome outcome = Outcome.of(CloverLeaf.APP, 1, folder, "--deck", deck);

    assertThat(outcome.figure("steps")).isEqualTo(406);
    assertThat(outcome.figure("kinetic_energy") - 2.54658412670281).isBetween(-1e-11, 1e-11);
  }

  @Test
  void aMissThatRoundingExplainsIsNoPassButNoFailure() {
    TestProblem third = TestProblem.numbered(3);
    Miniapp judge =
        new Miniapp(
            "judge",
            "",
            run -> {
              new Report(run).verdict(third, ORIGINALS_THIRD_RESULT);
              return new Results(0);
            });

    assertThat(Outcome.of(judge, 1, folder).out())
        .contains("0.1787088E-01%", "NOT PASSED", "Rounding");
    assertThat(third.accepts(ORIGINALS_THIRD_RESULT)).isTrue();
  }

  @Test
  void aLargerMissOrOneInAStableProblemFails() {
    TestProblem second = TestProblem.numbered(2);
    TestProblem third = TestProblem.numbered(3);

    assertThat(third.accepts(third.kineticEnergy() * 1.0006)).isFalse();
    assertThat(second.accepts(second.kineticEnergy() * 1.00002)).isFalse();
  }
}
