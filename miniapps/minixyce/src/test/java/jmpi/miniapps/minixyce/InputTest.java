package jmpi.miniapps.minixyce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputTest {
  private final Bench bench;

  InputTest(@TempDir Path folder) {
    bench = new Bench(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "1k, 1e3",
    "10u, 1e-5",
    "10uF, 1e-5",
    "4.7MEG, 4.7e6",
    "2.2megOhm, 2.2e6",
    "3m, 3e-3",
    "3M, 3e-3",
    "1mil, 25.4e-6",
    "33n, 33e-9",
    "5pF, 5e-12",
    "2f, 2e-15",
    "1G, 1e9",
    "1t, 1e12",
    "1e-3k, 1",
    "-5V, -5",
    "50Hz, 50",
    "'4,7k', 4700",
    "10µH, 1e-5",
    "1kΩ, 1e3"
  })
  void readsSpiceSuffixes(String text, double value) {
    assertThat(SpiceNumber.parse(text, "it")).isEqualTo(value);
  }

  @Test
  void readsANetlistHoweverItIsTyped() throws IOException {
    bench.write(
        "typed.net",
        "\ufeff* a title\r\n\r\n  2\t1 0 % counts\r\nv1 1 0 dc 6\r\n r1 1 2 1K\r\nR2 2 0 2,0k\r\n.END\r\nx");

    assertThat(Bench.unknowns(bench.simulate(1, "-c typed.net --steps 1").getLast()))
        .containsExactly(new double[] {6, 4, 2e-3}, within(1e-9));
  }

  @Test
  void countsTheUnknownsOfANetlistThatDoesNotSayThem() throws IOException {
    String devices = "V1 1 0 SIN 1 4 1meg 0\nR1 1 2 10\nL1 2 3 1u\nC1 3 0 1n\n";
    bench.write("counted.net", "3 1 1\n" + devices.replace("SIN", "SINE"));
    bench.write("plain.net", "* no counts\n\n" + devices);

    assertThat(bench.simulate(2, "-c plain.net --steps 5"))
        .containsExactlyElementsOf(bench.simulate(2, "-c counted.net --steps 5"));
  }

  @Test
  void passesOverSpicesCommandsWithAWarning() throws IOException {
    bench.write("dots.net", "V1 1 0 DC 1\n.tran 1n 1u\nR1 1 0 1\n.print tran V(1)\n");

    Outcome outcome = bench.run(2, "-c dots.net --steps 1");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.err()).hasLineCount(1).contains("dots.net:2: lines that begin with a dot");
  }

  @Test
  void aSolveThatNeedsMoreRestartsThanAllowedFailsTheRun() throws IOException {
    bench.write("few.txt", "max_restarts = 1\n");
    bench.write("many.txt", "max_restarts = 500\n");

    Outcome few = bench.run(2, "--rc-ladder 20 -k 2 --steps 120 -h 1e-7 -pf few.txt");

    assertThat(few.status()).isEqualTo(1);
    assertThat(few.err()).contains("at the limit of 1 restarts; raise --max_restarts");
    assertThat(bench.run(2, "--rc-ladder 4 --steps 120 -pf many.txt").status()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Q1 1 2 1                     | 3: 'Q1' is no device
          D1 1 2 DMOD                  | 3: a diode takes no model
          .include more.net            | 3: SPICE's command '.include' is not understood
          R1 1 3 1                     | 3: the second node must be at most 2
          R1 in 2 1                    | 3: the first node must be a number
          R1 1 2                       | 3: the resistance is missing
          R1 1 2 0                     | 3: the resistance must not be 0
          R1 1 2 1 k                   | 3: 'k' is one word too many
          R1 1 2 1q                    | 3: the resistance has an unknown suffix
          R1 1 2 1MOhm                 | 3: the resistance is ambiguous
          C1 1 2 4u7                   | 3: the capacitance must be a number
          L1 2 2 1                     | 3: both ends are at node 2
          V2 2 0 DC 1                  | 3: there are more voltage sources than line 1 says
          R1 1 2 1                     | 1: this line counts 1 inductors, but there are 0
          I1 1 2 SQUARE 1              | 3: the waveform must be DC, SIN, FM, PULSE or PWL
          I1 1 2 SINE 0 1 50           | 3: the phase is missing
          I1 1 2 PULSE(0 1 0 0 0 1 2)  | 3: waveforms take no brackets
          I1 1 2 PULSE 0 1 0 0 0 0 0   | 3: the five times of a pulse must not all be 0
          I1 1 2 PWL 2 0 0 1           | 3: 2 points need 4 figures
          I1 1 2 PWL 2 1 0 0 1         | 3: point 2 is earlier
          """)
  void namesTheLineOfAMistakeInANetlist(String line, String message) throws IOException {
    bench.write("bad.net", "2 1 1\nV1 1 0 DC 1\n" + line + "\n");

    assertRefused(bench.run(2, "-c bad.net"), "bad.net:" + message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --speed 3                       | unknown argument '--speed'
          --t_step                        | --t_step needs a value
          -h 0                            | -h must be above 0
          -ti 1 -tf 0.5                   | from t_start 1 to t_stop 0.5
          --rc-ladder 2 --rlc-ladder 2    | give --rc-ladder or --rlc-ladder, not both
          --rc-ladder 1 --init 1 2        | --init needs 3 values
          -c none.net                     | none.net: no such file
          --prev                          | last_used_params.txt: no such file
          --output none/table.prn         | cannot write none/table.prn
          --rc-ladder 50000000000         | a circuit of 50000000002 unknowns needs
          --rc-ladder 90000 --steps 1e9   | GB free; use fewer steps
          """)
  void refusesAWrongCall(String arguments, String message) {
    assertRefused(bench.run(2, arguments), message);
  }

  @Test
  void namesTheLineOfAMistakeInAParameterFile() throws IOException {
    bench.write("p.txt", "% settings\nk = 10\nt_step = soon\n");

    assertRefused(bench.run(2, "-pf p.txt"), "p.txt:3: t_step must be a number");
  }

  private static void assertRefused(Outcome outcome, String message) {
    assertThat(outcome.err()).hasLineCount(1).contains(message);
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void theCommandLineComesBeforeItsFileThenTheLastRunThenTheDefaults() throws IOException {
    bench.write("default_params.txt", "circuit = none.net\ntol = 1e-3\nk = 3\nt_stop = 1\n");
    bench.run(1, "--rlc-ladder 2 -k 4 -h 2n --steps 10 -ti -4n");
    bench.write("p.txt", "K = 5\nT_STEP = 4n % longer\n");

    Outcome outcome = bench.run(2, "--prev --pf p.txt --restart=6");

    assertThat(outcome.out())
        .contains("Netlist_file: rlc_ladder_2", "GMRES_subspace_dim: 6", "Time_step: 4e-09")
        .contains("Time_start: -4e-09", "Number_of_time_steps: 5\n", "GMRES_tolerance: 0.001");
  }

  @Test
  void aGivenStateMayBeNegativeAndReachesTheRightUnknowns() throws IOException {
    List<double[]> rows = bench.simulate(3, "--rlc-ladder 2 --init -1 2 -3 4 5 -.6 7m 8 --steps 1");

    assertThat(Bench.unknowns(rows.getFirst())).containsExactly(-1, 2, -3, 4, 5, -0.6, 7e-3, 8);
  }

  @Test
  void theStepThatLandsOnTheStopTimeIsTaken() {
    assertThat(bench.run(1, "--rc-ladder 1 -h 0.1 -tf 0.3").figure("steps")).isEqualTo(3);
    assertThat(bench.run(1, "--rc-ladder 1 -h 0.1 -tf 0.39").figure("steps")).isEqualTo(3);
  }

  @Test
  void noOutputLeavesTheFolderEmpty() {
    assertThat(bench.run(2, "--steps 2 --no-output").status()).isZero();
    assertThat(bench.folder()).isEmptyDirectory();
  }

  @Test
  void runsWithoutArguments() {
    Outcome outcome = bench.run(1, "");

    assertThat(outcome.figure("steps")).isEqualTo(500);
    assertThat(bench.folder().resolve("rc_ladder_100_tran_results.prn")).isNotEmptyFile();
  }
}
