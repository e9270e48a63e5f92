package jmpi.miniapps.minixyce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks results against theory and against miniXyce 1.0.0 (g++ 12 -O3 -march=native), run as
 * {@code mpirun -np 1 miniXyce.x -c NETLIST} with its default parameters.
 */
class ResponseTest {
  private final Bench bench;

  ResponseTest(@TempDir Path folder) {
    bench = new Bench(folder);
  }

  /** The first five are the circuits of the original's cir1 to cir5; the last it read as it is. */
  @ParameterizedTest
  @CsvSource({
    "dividers.net,    0, 5 4.16666667 3.33333333 1.66666667",
    "charged.net,   500, 5 5 5 0",
    "series.net,    137, 3.64484314 3.06965727 3.63976868e-01 5.75185866e-01 5.75185866e-01",
    "series.net,    500, -4.49084925e-09 0.775389734 -9.83781282e-02 -0.775389739 -0.775389739",
    "parallel.net,  137, 1.15037173e-04 7.27953736e-05",
    "parallel.net,  500, -1.55077948e-04 -1.96756256e-05",
    "mixed.net,     137, 3.64484314 3.21252586 3.86118775e-01 4.32317282e-01 8.26054354e-01",
    "mixed.net,     500, -4.49084969e-09 1.37333761 3.24906607e-01 -1.37333761 -6.00064187e-02",
    "waveforms.net,   0, 0.5 0.5 0.17 0.42 0 -1.01735609 0.16 0.11 0.254339023 0.16 -0.354339023",
    "waveforms.net, 137, 0.986253468 -0.998000103 -1.34270004 0.429799959 -0.627506328"
        + " -0.816183933 0.306345848 0.114899979 0.0471694013 0.306345848 -0.00572353227",
    "waveforms.net, 500, 0.499999994 0.462638687 0.00505547494 0.505055475 0.250922485"
        + " 0.417356090 0.175408996 0.152527737 -0.0416084013 0.175408996 -0.0855103398"
  })
  void matchesTheOriginal(String circuit, int step, String figures) throws IOException {
    bench.copyCircuit(circuit);
    double[] expected = Bench.numbers(figures);
    double largest = Arrays.stream(expected).map(Math::abs).max().orElseThrow();

    // The original was given -k 12 for waveforms.net; the others need under 10 iterations.
    List<double[]> rows = bench.simulate(1, "-k 12 -c " + circuit);

    assertThat(rows).hasSize(501);
    assertThat(Bench.unknowns(rows.get(step))).containsExactly(expected, within(2e-8 * largest));
  }

  @Test
  void aPicoampereSourceIsNotMistakenForNone() throws IOException {
    bench.write("tiny.net", "2 0 0\nI1 1 0 1p\nR1 1 2 1g\nR2 2 0 1g\n");
    assertThat(Bench.unknowns(bench.simulate(1, "-c tiny.net --steps 1").getLast()))
        .containsExactly(new double[] {2e-3, 1e-3}, within(1e-9));
  }

  /** The netlists came from {@code RC_ladder.pl 20} and {@code RLC_ladder.pl 20}. */
  @ParameterizedTest
  @CsvSource({
    "--rc-ladder 20,  22, 2782, 1.80219288e-01, 2.15737889e-01, -1.80219288e-04",
    "--rlc-ladder 20, 62, 8701, 1.80219432e-01, 1.80219287e-01, 2.29165128e-12"
  })
  void laddersMatchTheOriginalsInValuesAndIterations(
      String ladder, int unknowns, int iterations, double second, double third, double last)
      throws IOException {
    Outcome outcome = bench.run(1, ladder + " --no-output");
    double[] end = Bench.unknowns(bench.simulate(1, ladder).getLast());

    assertThat(outcome.figure("solution_norm"))
        .isCloseTo(Math.sqrt(Arrays.stream(end).map(x -> x * x).sum()), within(1e-8));
    assertThat(outcome.figure("unknowns")).isEqualTo(unknowns);
    assertThat(outcome.figure("gmres_iterations")).isCloseTo(iterations, withinPercentage(1));
    assertThat(end[1]).isCloseTo(second, within(2e-9));
    assertThat(end[2]).isCloseTo(third, within(2e-9));
    assertThat(end[unknowns - 1]).isCloseTo(last, within(1e-11));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 7})
  void givesTheSameOnAnyNumberOfRanksEvenMoreThanNodes(int ranks) throws IOException {
    bench.copyCircuit("waveforms.net");
    String pulse = " --t_start 9.5e-7 --steps 12";
    for (String circuit : List.of("-c waveforms.net -k 12" + pulse, "--rlc-ladder 5" + pulse)) {
      List<double[]> alone = bench.simulate(1, circuit);
      List<double[]> rows = bench.simulate(ranks, circuit);

      assertThat(rows).hasSize(13);
      for (int step = 0; step < rows.size(); step++) {
        assertThat(Bench.unknowns(rows.get(step)))
            .containsExactly(Bench.unknowns(alone.get(step)), within(2e-8));
      }
    }
  }

  @Test
  void aCapacitorChargesExponentially() throws IOException {
    bench.write("rc.net", "2 1 0\nV1 1 0 DC 5\nR1 1 2 1k\nC1 2 0 10u\n");

    assertConvergesTo(t -> 5 * (1 - Math.exp(-t / 0.01)), "-c rc.net -i 5 0 5m -tf 30m", 2, 0.03);
  }

  @Test
  void aResonatorRingsDown() throws IOException {
    bench.write("rlc.net", "3 1 1\nV1 1 0 DC 1\nR1 1 2 10\nL1 2 3 1m\nC1 3 0 1u\n");
    double decay = 10 / (2 * 1e-3);
    double ring = Math.sqrt(1 / (1e-3 * 1e-6) - decay * decay);

    assertConvergesTo(
        t -> 1 - Math.exp(-decay * t) * (Math.cos(ring * t) + decay / ring * Math.sin(ring * t)),
        "-c rlc.net -i 1 1 0 0 0 -tf 0.4m",
        3,
        4e-4);
  }

  /** Backward Euler is of first order: a step half as long leaves half the error. */
  private void assertConvergesTo(DoubleUnaryOperator exact, String arguments, int node, double span)
      throws IOException {
    double[] errors = new double[2];
    for (int n = 0; n < 2; n++) {
      for (double[] row : bench.simulate(1, arguments + " -h " + span / (2000 << n))) {
        errors[n] = Math.max(errors[n], Math.abs(row[node] - exact.applyAsDouble(row[0])));
      }
    }
    assertThat(errors[1]).isLessThan(0.005);
    assertThat(errors[0] / errors[1]).isCloseTo(2, within(0.05));
  }

  @Test
  void aLongLadderIsEvenlySpreadAndFetchesOnlyItsNeighboursEnds() {
    Outcome outcome = bench.run(4, "--rlc-ladder 100000 --steps 1 --no-output");

    assertThat(outcome.out())
        .contains(
            "Global_rows: 300002\n", "Rows_per_proc_MAX: 75002\n", "Imports_per_proc_MAX: 2\n");
  }

  @Test
  void aLadderLongerThanTheSolversBlocksDecaysAsItsStepsSay() throws IOException {
    // One step of h = RC / 100 from rest leaves v(n + 1) = q v(n), where q + 1 / q = 102.
    double q = 51 - Math.sqrt(51 * 51 - 1);
    StringBuilder netlist = new StringBuilder("2501 1 0\nV1 1024 0 PWL 2 0 0 10n 1\n");
    for (int node = 1; node <= 2500; node++) {
      netlist.append(CFormat.format("R %d %d 1k\nC %d 0 1n\n", node, node + 1, node));
    }
    bench.write("long.net", netlist.toString());

    double[] row = bench.simulate(2, "-c long.net --steps 1").getLast();

    assertThat(Arrays.copyOfRange(row, 1022, 1027))
        .containsExactly(new double[] {q * q, q, 1, q, q * q}, within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "'1 2 0;V1 1 0 DC 1;V2 1 0 DC 2', the DC operating point: GMRES stalled",
    "'1 0 0;I1 1 0 DC 1;C1 1 0 1u',   the DC operating point: GMRES stalled",
    "'1 0 0;I1 1 0 PWL 2 0 0 10n 1e300;R1 1 0 1e300', 'not finite: the residual of step 1'"
  })
  void aCircuitWithoutASolutionFailsInsteadOfRunningForEver(String lines, String message)
      throws IOException {
    bench.write("bad.net", lines.replace(';', '\n'));

    Outcome outcome = bench.run(2, "-c bad.net");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }
}
