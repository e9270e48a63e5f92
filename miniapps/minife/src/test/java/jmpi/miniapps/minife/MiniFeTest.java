package jmpi.miniapps.minife;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jmpi.miniapps.common.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MiniFeTest {
  @TempDir Path folder;

  @Test
  void analyticSolutionHasTheKnownValueAtTheMiddle() {
    // A sixth from the hot face, by symmetry, and the heated cube's well-known 0.05621.
    assertThat(Verification.temperature(0.5, 0.5, 0.5)).isCloseTo(1 / 6.0 + 0.05621, within(1e-5));
  }

  @Test
  void errorFallsWithTheSquareOfTheElementSize() {
    double coarse = run(3, "-nx 10 -verify_solution 1").figure("solution_error");
    Outcome fine = run(3, "-nx 20 -verify_solution 1");
    assertThat(fine.out()).contains("solution matches analytic solution to within 0.06 or better.");
    assertThat(coarse / fine.figure("solution_error")).isBetween(3.0, 5.0);
  }

  @Test
  void unconvergedSolutionFailsVerification() {
    Outcome outcome = run(2, "-nx 1500 -ny 4 -nz 4 -verify_solution 1");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).hasLineCount(1).contains("from the analytic one");
  }

  @Test
  void meshWithOnlyFixedNodesIsSolvedInOneIteration() {
    Outcome outcome = run(2, "-nx 1");
    assertThat(outcome.figure("iterations")).isEqualTo(1);
    assertThat(outcome.figure("final_residual")).isZero();
  }

  @Test
  void overlapChangesNoBit() {
    assertThat(run(4, "nx=12 mv_overlap_comm_comp=0").figure("final_residual"))
        .isEqualTo(run(4, "nx=12 mv_overlap_comm_comp=1").figure("final_residual"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-nx 3 -ny 4", "nx=3 ny:4", "--nx=3 NY = 4 numthreads=2", "nx: 3 -ny=4"})
  void optionsTakeAllTheOriginalsForms(String arguments) {
    assertThat(run(1, arguments).figure("rows")).isEqualTo(4 * 5 * 5);
  }

  @Test
  void commandLineOverridesAnInputFile() throws IOException {
    Files.writeString(folder.resolve("box.txt"), "\ufeff# A box\r\nNX\t= 3\r\n\r\nny: 4 nz=9\r\n");
    assertThat(run(2, "input_file=box.txt -nz 5").figure("rows")).isEqualTo(4 * 5 * 6);
  }

  @Test
  void reportIsPrintedAndWrittenAndServesAsInput() throws IOException {
    Outcome first = run(2, "-nx 3 -ny 4 -nz 5 -name trial");
    Path report = files().getFirst();
    assertThat(report.getFileName().toString()).matches("miniFE\\.3x4x5\\.P2\\.trial\\..*\\.yaml");
    assertThat(first.out()).endsWith(Files.readString(report));
    Outcome again = run(1, "-write_report 0 -input_file " + report.getFileName());
    assertThat(again.figure("rows")).isEqualTo(4 * 5 * 6);
    assertThat(files()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -nx 0                | nx must be at least 1
          -nx ten              | nx must be a number
          -nx                  | nx needs a value
          -nw 3                | unknown option '-nw'
          -name ../x           | name must have no slashes
          -input_file bad.txt  | bad.txt:2: ny must be a whole number
          -input_file none.txt | none.txt: no such file
          -nx 5000             | a mesh of 5000 x 5000 x 5000 elements needs
          """)
  void wrongCallGetsOneMessageBeforeAnyWork(String arguments, String message) throws IOException {
    Files.writeString(folder.resolve("bad.txt"), "nx = 3\nny = 4.5\n");
    Outcome outcome = run(3, arguments);
    assertThat(outcome.err()).hasLineCount(1).startsWith("minife: ").contains(message);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
  }

  private Outcome run(int ranks, String arguments) {
    return Outcome.of(MiniFe.APP, ranks, folder, arguments.split(" "));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
