package jmpi.miniapps.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CloverLeafTest {
  private static final Path DECKS = Path.of("src/test/resources/decks").toAbsolutePath();

  @TempDir Path folder;

  private Outcome run(int ranks, String... arguments) {
    return Outcome.of(CloverLeaf.APP, ranks, folder, arguments);
  }

  private static String deck(String name) {
    return DECKS.resolve(name).toString();
  }

  private void writeDeck(String body) throws IOException {
    Files.writeString(folder.resolve("clover.in"), "*clover\n" + body + "\n*endclover\n");
  }

  @Test
  void warmUpLeavesNoTraceInTheGas() {
    Outcome warm = run(2, "--deck", deck("shapes.in"), "--warm-up");
    assertThat(warm.out()).containsOnlyOnce("Step       1 ");
    assertThat(warm.figure("kinetic_energy"))
        .isEqualTo(run(2, "--deck", deck("shapes.in")).figure("kinetic_energy"));
  }

  /**
   * The figures are the last summary of CloverLeaf_ref 1.3 (commit 0fdb917, gfortran 12 -O3
   * -march=native, the summary's format widened to e25.16), from {@code cp DECK clover.in; mpirun
   * -np 1 clover_leaf}.
   */
  @ParameterizedTest
  @CsvSource({
    "corner.in, 153, 0.9828738976356652E+01, 0.1731690313587131E+02, 0.9493621236743814E+00",
    "shapes.in, 120, 0.1044391168385732E+02, 0.7808127242638897E+01, 0.1580893000580477E+01",
    "tube.in,    80, 0.5624999999999991E+04, 0.1300841838883325E+05, 0.7269327377363982E+03"
  })
  void matchesTheOriginal(String name, int steps, double mass, double internal, double kinetic) {
    Outcome outcome = run(1, "--deck", deck(name));

    assertThat(outcome.figure("steps")).isEqualTo(steps);
    assertThat(outcome.figure("mass")).isCloseTo(mass, within(1e-9 * mass));
    assertThat(outcome.figure("internal_energy")).isCloseTo(internal, within(1e-9 * internal));
    assertThat(outcome.figure("kinetic_energy")).isCloseTo(kinetic, within(1e-9 * kinetic));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 7, 9})
  void givesTheSameOnAnyNumberOfRanks(int ranks) {
    double alone = run(1, "--deck", deck("shapes.in"), "--steps", "60").figure("kinetic_energy");

    Outcome outcome = run(ranks, "--deck", deck("shapes.in"), "--steps", "60");

    assertThat(outcome.figure("kinetic_energy")).isCloseTo(alone, within(1e-13 * alone));
  }

  @Test
  void chunksOfTwoCellsASideGiveTheSame() {
    String[] arguments = {"--deck", deck("corner.in"), "--nx", "4", "--ny", "6", "--steps", "30"};
    double alone = run(1, arguments).figure("kinetic_energy");

    Outcome outcome = run(6, arguments);

    assertThat(outcome.out()).contains("into 2 by 3 chunks");
    assertThat(outcome.figure("kinetic_energy")).isCloseTo(alone, within(1e-13 * alone));
  }

  @Test
  void withoutArgumentsPassesTestProblemOneAndPrintsTheOriginalsLines() {
    Outcome outcome = run(1);

    assertThat(outcome.figure("kinetic_energy")).isCloseTo(1.82280367310258, within(1e-12));
    assertThat(outcome.out())
        .contains(" Step       1 time   0.0000000 control      max    timestep   4.00E-02\n")
        .contains(" step:     75      0.2000E+02      0.1200E+02      0.6000E+00      0.5012E+00")
        .contains("This test is considered PASSED", "Wall clock");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void ranksBeyondWhatATinyMeshCanUseStayIdle() {
    assertThat(run(7).out()).contains("2 of the ranks have no cells", "considered PASSED");
  }

  /** The original ran its clover.in with this mesh, end_step=300 and end_time=1000.0. */
  @Test
  void aResizedBenchmarkRunsPastItsEndTimeAndMatchesTheOriginal() {
    Outcome outcome = run(3, "--nx", "50", "--ny", "25", "--steps", "300");

    assertThat(outcome.figure("steps")).isEqualTo(300);
    assertThat(outcome.figure("mass")).isCloseTo(27.99994006284136, within(1e-10));
    assertThat(outcome.figure("kinetic_energy")).isCloseTo(1.829444555641657, within(1e-9));
    assertThat(outcome.out()).doesNotContain("Test problem");
  }

  @Test
  void aTestProblemOfAnotherPortRunsUnchecked() throws IOException {
    writeDeck("state 1 density=1 energy=1\nend_step=2 test_problem 168");

    Outcome outcome = run(2);

    assertThat(outcome.status()).isZero();
    assertThat(outcome.figure("steps")).isEqualTo(2);
    assertThat(outcome.out()).doesNotContain("PASSED");
    assertThat(outcome.err()).hasLineCount(1).contains("168", "the result is not checked");
  }

  @Test
  void aDeckEditedAwayFromItsTestProblemSaysSoAndSucceeds() throws IOException {
    writeDeck("state 1 density=1 energy=1\nend_step=2 test_problem 2 profiler_on");

    Outcome outcome = run(2);

    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).contains("NOT PASSED", "not those of that test", "Cell Advection");
  }

  @ParameterizedTest
  @CsvSource({"30, 70", "35.5, 71", "100, 100", "0, 0"})
  void aPointFillsOneCell(double x, double y) throws IOException {
    writeDeck(
        "state 1 density=1 energy=1\nend_step=1\n"
            + ("state 2 density=3 energy=1 geometry=point xmin=" + x + " ymin=" + y));

    assertThat(run(4).figure("mass")).isCloseTo(100 * (99 + 3), within(1e-8));
  }

  @Test
  void snapshotsReplaceAnEarlierRunsOnlyOnSuccess() throws IOException {
    String mesh = "\nx_cells=6 y_cells=4 end_step=3 visit_frequency=1";
    Path first = folder.resolve("clover.00000.00001.00000.vtk");
    writeDeck("state 1 density=1 energy=1" + mesh);
    assertThat(run(2).status()).isZero();
    String snapshot = Files.readString(first);
    String list = Files.readString(folder.resolve("clover.visit"));

    writeDeck("state 1 density=2 energy=1e30" + mesh);
    assertThat(run(2).status()).isEqualTo(1);
    assertThat(folder.resolve("clover.partial")).isNotEmptyDirectory();
    assertThat(first).hasContent(snapshot);
    assertThat(folder.resolve("clover.visit")).hasContent(list);

    writeDeck("state 1 density=3 energy=1" + mesh);
    assertThat(run(2, "--resize-at", "1:3").status()).isZero();
    assertThat(folder.resolve("clover.partial")).doesNotExist();
    assertThat(first).content().contains("\n3.0\n");
    assertThat(folder.resolve("clover.00002.00001.00003.vtk")).exists();
  }

  @Test
  void everyRankWritesItsOwnPartOfASnapshot() throws IOException {
    writeDeck(
        """
        state 1 density=1 energy=1
        state 2 density=4 energy=2 xvel=0.5 geometry=rectangle xmin=4 xmax=5 ymin=1 ymax=2
        x_cells=5 y_cells=2 xmax=5 ymax=2 end_step=3 visit_frequency=2
        """);

    assertThat(run(2).status()).isZero();

    List<String> list = Files.readAllLines(folder.resolve("clover.visit"));
    assertThat(list)
        .hasSize(7)
        .startsWith("!NBLOCKS     2")
        .endsWith("clover.00001.00001.00003.vtk");
    assertThat(list.subList(1, 7)).allSatisfy(name -> assertThat(folder.resolve(name)).exists());
    assertThat(Files.readString(folder.resolve("clover.00001.00001.00000.vtk")).replace('\n', ' '))
        .startsWith("# vtk DataFile Version 3.0")
        .contains("DIMENSIONS 3 3 1 X_COORDINATES 3 double 3.0 4.0 5.0 Y_COORDINATES")
        .contains("CELL_DATA 4 FIELD FieldData 4 density 1 4 double 1.0 1.0 1.0 4.0 energy")
        .contains("x_vel 1 9 double 0.0 0.0 0.0 0.0 0.5 0.5 0.0 0.5 0.5 y_vel");
  }

  @Test
  void aMeshTooBigForTheHeapIsRefusedWithWhatItNeeds() {
    Outcome outcome = run(2, "--nx", "1000000000", "--ny", "1000000000");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).containsPattern("1000000000 cells needs [0-9.]+ GiB");
  }

  @ParameterizedTest
  @CsvSource({"1e300, 1e300, not finite", "1, 1e20, 'set by ''sound'', is below the least'"})
  void aRunThatBreaksDownFails(String density, String energy, String message) throws IOException {
    writeDeck("state 1 density=" + density + " energy=" + energy);

    Outcome outcome = run(3);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }

  @Test
  void aBadDeckIsReportedOnce() throws IOException {
    writeDeck("state 1 density=1\nx_cels=4");

    Outcome outcome = run(3);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains("clover.in:3: unknown keyword 'x_cels'");
  }
}
