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
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "rank = 2 | :2: unknown key rank",
        "ranks = [1, 0] | :2: --ranks must be from 1",
        "mode = 'fast' | :2: Invalid value for option '--mode'",
        "repetitions = | :2: Unexpected end of line",
        "format = 2 | :2: the file has format 2",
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
