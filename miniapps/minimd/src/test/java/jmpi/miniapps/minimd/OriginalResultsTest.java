package jmpi.miniapps.minimd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The expected lines are what Mantevo miniMD 2.0 (ref, g++ 12 -O3 -march=native) prints for {@code
 * mpirun -np 1 miniMD_openmpi ARGUMENTS} among the files of {@link Samples}.
 */
class OriginalResultsTest {
  private static final String LJ =
      """
      0 1.440000e+00 -6.773368e+00 -5.021116e+00
      50 7.705043e-01 -5.779871e+00 2.807776e-01
      100 7.515142e-01 -5.750627e+00 2.406058e-01
      """;
  private static final String EAM =
      """
      0 1.500000e+03 -3.521049e+06 3.438342e+04
      50 7.080743e+02 -3.413841e+06 7.995294e+04
      100 6.559777e+02 -3.406780e+06 8.479632e+04
      """;
  private static final String GAS =
      """
      0 8.411406e-01 -3.194940e+00 -1.529630e+00
      50 7.363997e-01 -3.047271e+00 -6.920317e-01
      100 8.210756e-01 -3.191051e+00 -5.072226e-01
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void writeSamples() throws IOException {
    Samples.writeTo(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "1, -gn 1",
    "2, -gn 1",
    "3, -gn 1",
    "4, -gn 1",
    "7, -gn 1",
    "8, -gn 1",
    "1, -gn 0",
    "4, -gn 0",
    "1, --half_neigh 0",
    "7, --half_neigh 0",
    "2, --half_neigh -1",
    "2, --sort 0",
    "3, --sort 50",
    "2, -b 1",
    "2, -b 23"
  })
  void lennardJonesMatchesOnAnyRanksListsAndBins(int ranks, String options) {
    assertPrints(ranks, "-i lj.in " + options, LJ);
  }

  @ParameterizedTest
  @CsvSource({"1, -gn 1", "2, -gn 1", "3, -gn 0", "4, -gn 1", "7, -gn 1", "3, --half_neigh 0"})
  void embeddedAtomMatchesOnAnyRanksAndLists(int ranks, String options) {
    assertPrints(ranks, "-i eam.in " + options, EAM);
  }

  @Test
  void builtInTablesServeWhereThereIsNoFile(@TempDir Path empty) {
    Outcome outcome = Outcome.of(MiniMd.APP, 1, empty, "-i", folder.resolve("eam.in").toString());
    assertThat(outcome.out()).contains("Potential: built-in Sutton-Chen copper");
    assertLines(outcome, EAM);
    assertThat(outcome.figure("energy_per_atom")).isBetween(-3.5, -3.0);
  }

  @Test
  void lennardJonesMatchesInMetalUnits() {
    assertPrints(
        2,
        "-i argon.in",
        """
        0 9.000000e+01 -7.394454e+04 -2.376024e+03
        50 4.030111e+01 -6.730181e+04 -8.103633e+02
        100 4.393646e+01 -6.774937e+04 -9.162848e+02
        """);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7})
  void dataFileMatches(int ranks) {
    assertPrints(ranks, "-i lj.in -f gas.data", GAS);
  }

  @Test
  void dataFileMayPutItsBoxAnywhere() throws IOException {
    Files.writeString(folder.resolve("moved.data"), Samples.data(-3));
    assertPrints(2, "-i lj.in -f moved.data", GAS);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 7})
  void boxThinnerThanTheCutoffMatches(int ranks) {
    assertPrints(
        ranks,
        "-i lj.in -nx 1 -ny 3 -nz 4",
        """
        0 1.440000e+00 -6.773368e+00 -5.044995e+00
        50 7.964698e-01 -5.836569e+00 7.750371e-03
        100 8.456633e-01 -5.897047e+00 -1.916776e-01
        """);
  }

  @Test
  void bricksThinnerThanAnAtomsFlightLoseNone() {
    Outcome outcome =
        assertPrints(
            13,
            "-i lj.in -s 2",
            """
            0 1.440000e+00 -6.773368e+00 -5.057658e+00
            50 6.897123e-01 -5.679028e+00 7.141807e-01
            100 8.142563e-01 -5.872040e+00 -5.189856e-01
            """);
    assertThat(outcome.figure("atoms")).isEqualTo(32);
  }

  @Test
  void builtInDeckIsTheOriginalsBenchmark() {
    assertPrints(
        2,
        "-n 1",
        """
        0 1.440000e+00 -6.773368e+00 -5.019679e+00
        1 1.437914e+00 -6.770253e+00 -4.998779e+00
        """);
  }

  private static Outcome assertPrints(int ranks, String arguments, String expected) {
    Outcome outcome = Outcome.of(MiniMd.APP, ranks, folder, arguments.split(" "));
    assertLines(outcome, expected);
    return outcome;
  }

  private static void assertLines(Outcome outcome, String expected) {
    assertThat(outcome.err()).isEmpty();
    List<String> printed =
        outcome.out().lines().filter(line -> line.matches("\\d+ \\S+e[+-].*")).toList();
    List<String> wanted = expected.lines().toList();
    assertThat(printed).hasSameSizeAs(wanted);
    for (int i = 0; i < wanted.size(); i++) {
      assertThat(printed.get(i)).startsWith(wanted.get(i) + " ");
    }
    String[] last = wanted.getLast().split(" ", -1);
    List<String> keys = List.of("steps", "temperature", "energy", "pressure");
    for (int i = 0; i < keys.size(); i++) {
      assertThat(outcome.figure(keys.get(i)))
          .isCloseTo(Double.parseDouble(last[i]), withinPercentage(1e-4));
    }
  }
}
