package jmpi.miniapps.minixyce;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jmpi.miniapps.common.CFormat;
import jmpi.miniapps.common.Miniapp;
import jmpi.miniapps.common.Outcome;
import jmpi.miniapps.common.Results;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7})
  void theTableIsLaidOutAsTheOriginalsAndReplacesALongerOne(int ranks) throws IOException {
    Bench bench = new Bench(folder);
    bench.write("v1.2.net", "1 1 0\nV1 1 0 DC -2\nR1 1 0 4\n");
    bench.write("v1.2_tran_results.prn", "old\n".repeat(1000));

    bench.run(ranks, "-c ./v1.2.net --steps 1");

    assertThat(Files.readAllLines(folder.resolve("v1.2_tran_results.prn")))
        .containsExactly(
            "              TIME                V1                I1     num_GMRES_iters  num_GMRES_restarts",
            "    0.00000000e+00   -2.00000000e+00   -5.00000000e-01                   2                   0",
            "    1.00000000e-08   -2.00000000e+00   -5.00000000e-01                   0                   0");
  }

  @Test
  void aRunThatFailsHalfWayLeavesTheEarlierRunsFiles() throws IOException {
    Bench bench = new Bench(folder);
    bench.simulate(2, "--rc-ladder 4 --steps 3");
    String table = Files.readString(folder.resolve("table.prn"));
    String parameters = Files.readString(folder.resolve("last_used_params.txt"));

    Outcome failed =
        bench.run(2, "--rc-ladder 20 -k 2 --steps 120 -h 1e-7 --max_restarts 1 --output table.prn");

    assertThat(failed.status()).isEqualTo(1);
    assertThat(folder.toFile().list()).hasSize(2);
    assertThat(folder.resolve("table.prn")).hasContent(table);
    assertThat(folder.resolve("last_used_params.txt")).hasContent(parameters);
  }

  @Test
  void theSolversTimeAndTheOutputsArePartsOfTheWhole() {
    Outcome outcome = new Bench(folder).run(2, "--steps 20");

    assertThat(outcome.figure("solve_seconds")).isPositive();
    assertThat(outcome.figure("output_seconds")).isPositive();
    assertThat(outcome.figure("solve_seconds") + outcome.figure("output_seconds"))
        .isLessThan(outcome.figure("seconds"));
  }

  @ParameterizedTest
  @CsvSource({
    "--output ./a.net, reads that file",
    "--json link.net, reads that file",
    "-pf options --json options, reads that file",
    "--output both --json ./both, writes other results"
  })
  void resultsNeverReplaceAnInputOrEachOther(String options, String cause) throws IOException {
    Bench bench = new Bench(folder);
    String netlist = "1 1 0\nV1 1 0 DC -2\nR1 1 0 4\n";
    bench.write("a.net", netlist);
    bench.write("options", "k = 5");
    Files.createLink(folder.resolve("link.net"), folder.resolve("a.net"));

    Outcome outcome = bench.run(2, "-c a.net --steps 1 " + options);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(cause);
    assertThat(folder.resolve("a.net")).hasContent(netlist);
    assertThat(folder.resolve("options")).hasContent("k = 5");
  }

  @Test
  void slicesFromOtherHostsTakeTheirPlacesAmongThoseWrittenDirectly() {
    int[] lengths = {3, 300_000, 2, 0, 5};
    Miniapp writer =
        new Miniapp(
            "writer",
            "",
            run -> {
              int rank = run.world().rank();
              byte[] slice = new byte[lengths[rank]];
              try (SharedFile file = new SharedFile(run, "shared", slice, rank == 0 || rank == 2)) {
                for (char letter : new char[] {'a', 'A'}) {
                  Arrays.fill(slice, (byte) (letter + rank));
                  file.append();
                }
              }
              return new Results(0);
            });

    Outcome.of(writer, lengths.length, folder);

    assertThat(folder.resolve("shared"))
        .hasContent("aaa" + "b".repeat(300_000) + "cceeeeeAAA" + "B".repeat(300_000) + "CCEEEEE");
  }

  @Test
  void numbersHaveTheDigitsThatPrintfGives() {
    List<Double> values =
        new ArrayList<>(
            List.of(0.0, 1.0, 9.999999995, 9.9999999949, 1.000000005, 1234567885.0, 1234567895.0));
    values.addAll(List.of(Double.MIN_VALUE, Double.MIN_NORMAL, -Double.MAX_VALUE, Double.NaN));
    for (int exponent = -323; exponent <= 308; exponent++) {
      double power = Double.parseDouble("1e" + exponent);
      values.addAll(List.of(power, Math.nextDown(power), -Math.nextUp(power)));
    }
    new Random(5).longs(20_000).forEach(bits -> values.add(Double.longBitsToDouble(bits)));
    byte[] text = new byte[FixedWidth.REAL];

    for (double value : values) {
      FixedWidth.putReal(text, 0, value);

      assertThat(new String(text, US_ASCII)).isEqualTo(CFormat.format("%18.8e", value));
    }
  }
}
