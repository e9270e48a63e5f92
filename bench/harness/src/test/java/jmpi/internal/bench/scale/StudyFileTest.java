package jmpi.internal.bench.scale;

import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jmpi.internal.bench.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyFileTest {
  private static final String STUDY =
      """
      ranks = [2, 8]
      Weak_Ranks = 2
      [solver]
      command = ["mpirun", "-n", "{ranks}", "./solve", "--grid={nx},{ny}"]
      strong = "100x50"
      weak = "10 X 10"
      """;

  @TempDir Path folder;

  @Test
  void weakSizesGrowWithTheRanksAndStrongOnesDoNot() {
    Path study = file(folder, "s.toml", "\uFEFF" + STUDY.replace("\n", "\r\n"));
    assertThat(jmpibench("scale", "--dry-run", study).out().lines())
        .containsExactly(
            "solver strong at 2 ranks: mpirun -n 2 ./solve --grid=100,50",
            "solver strong at 8 ranks: mpirun -n 8 ./solve --grid=100,50",
            "solver weak at 2 ranks: mpirun -n 2 ./solve --grid=10,10",
            "solver weak at 8 ranks: mpirun -n 8 ./solve --grid=20,20");
  }

  @Test
  void flagsOverrideTheFile() {
    Path study = file(folder, "s.toml", STUDY);
    Call call =
        jmpibench(
            "scale", "--dry-run", "--study", study, "--ranks=3", "--mode=strong", "--scale=0.01");
    assertThat(call.out().lines())
        .containsExactly("solver strong at 3 ranks: mpirun -n 3 ./solve --grid=10,5");
  }

  @ParameterizedTest
  @CsvSource({"1..3, 1 2 3", "2-4, 2 3 4", "15..50:15, 15 30 45", "'3..24:x2,1,6', 1 3 6 12 24"})
  void rankCountsMayBeRanges(String ranks, String expected) {
    Call call = jmpibench("scale", "--dry-run", "--ranks", ranks, "--", "run", "{ranks}");
    assertThat(call.out().lines().map(line -> line.replaceFirst(".* ", "")))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void weakProblemGrowsOnlyAlongTheNamedAxes() {
    Path study = file(folder, "s.toml", STUDY + "grow = ['y']\n");
    assertThat(jmpibench("scale", "--dry-run", study).out()).endsWith("--grid=10,40\n");
    assertThat(jmpibench("scale", "--dry-run", study, "--grow=x").out()).endsWith("--grid=40,10\n");
  }

  @Test
  void sweepRepeatsOnlyTheApplicationsThatSeeItsParameterAndNamesStayAsTyped() {
    String text =
        """
        ranks = 1
        sweep = ["n=10..20:10", "kind=a,b"]
        [My_Solver]
        command = ["solve", "{ranks}", "{size}", "{kind}"]
        strong = "{n}"
        [other]
        command = ["other", "{ranks}", "{kind}"]
        """;
    assertThat(jmpibench("scale", "--dry-run", file(folder, "s.toml", text)).out().lines())
        .containsExactly(
            "My_Solver strong at 1 rank, local n=10 kind=a: solve 1 10 a",
            "My_Solver strong at 1 rank, local n=10 kind=b: solve 1 10 b",
            "My_Solver strong at 1 rank, local n=20 kind=a: solve 1 20 a",
            "My_Solver strong at 1 rank, local n=20 kind=b: solve 1 20 b",
            "other strong at 1 rank, local kind=a: other 1 a",
            "other strong at 1 rank, local kind=b: other 1 b");
  }

  @Test
  void sweepThatNothingUsesIsRefusedAndSoIsOneCommandInBothModes() {
    assertThat(jmpibench("scale", "--ranks=1", "--sweep=n=1,2", "--", "a", "{ranks}").err())
        .contains("nothing that runs has {n}");
    assertThat(
            jmpibench("scale", "--dry-run", "--ranks=1", "--mode=both", "--", "a", "{ranks}").err())
        .contains("strong and weak runs would be the same");
  }

  @Test
  void studyOfFormatOneStillOpens() {
    Path study = Call.FORMAT_1.resolve("study.toml");
    assertThat(jmpibench("scale", "--dry-run", "--apps=solver", study).out().lines())
        .containsExactly(
            "solver strong at 1 rank: echo '1 ranks took 3 s and converged'",
            "solver strong at 2 ranks: echo '2 ranks took 3 s and converged'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "rank = 2 | :2: unknown key rank",
        "ranks = [1, 0] | :2: --ranks must be from 1",
        "mode = 'fast' | :2: Invalid value for option '--mode'",
        "repetitions = | :2: Unexpected end of line",
        "format = 3 | :2: the file has format 3",
        "ranks = '8..2' | :2: the range 8..2 does not rise",
        "ranks = '1..999999' | :2: the range 1..999999 has over",
        "minife.grow = 'w' | :2: a problem grows along x, y or z",
        "sweep = 'ranks=1,2' | :2: --sweep cannot set {ranks}",
        "environment = [{name = 'a'}, {name = 'A'}] | :2: two environments are named A",
        "environment = [{host = 'a'}] | :2: unknown key host",
        "minimd.strong = '8x8' | :2: minimd takes a size such as",
        "minife.steps = 5 | :2: unknown key steps",
        "[minifee] | :2: minifee is no bundled application",
        "mine.command = ['mpirun', 'a'] | :2: say where the rank count goes",
      })
  void faultIsNamedWithItsLine(String line, String message) {
    Call call = jmpibench("scale", "--study", file(folder, "s.toml", "# A study\n" + line + "\n"));
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.err()).contains("s.toml" + message);
  }
}
