package jmpi.internal.bench.results;

import static java.nio.file.StandardOpenOption.APPEND;
import static jmpi.internal.bench.Call.HEADER;
import static jmpi.internal.bench.Call.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsWriterTest {
  private static final Run.Details DETAILS =
      new Run.Details("8x8", true, "a, b", "x=1", new Run.Platform("2 cores", "25", "jmpi 1"));
  private static final Run FIRST =
      Run.timed(new Point("=cmd()", "é \"1\"", "weak", 2), 1, 1.5, DETAILS);
  private static final Run SECOND = Run.timed(FIRST.point(), 2, Double.NaN, DETAILS);

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private void append(Path file, Run run) throws IOException {
    try (ResultsWriter writer = ResultsWriter.open(file, warnings::add)) {
      writer.append(run);
    }
  }

  @Test
  void rowsComeBackAsWrittenAndNoneIsAFormula() throws IOException {
    Path file = folder.resolve("new/results.csv");
    append(file, FIRST);
    append(file, SECOND);
    assertThat(ResultsReader.read(file, warnings::add)).containsExactly(FIRST, SECOND);
    assertThat(file).content().startsWith(HEADER.strip()).contains("\n'=cmd(),");
    assertThat(warnings).isEmpty();
  }

  @Test
  void rowCutShortByAKillIsNeverTakenForAResult() throws IOException {
    Path file = folder.resolve("results.csv");
    append(file, FIRST);
    Files.writeString(file, "a,e,weak,2,2,1", APPEND);
    append(file, SECOND);
    assertThat(warnings).singleElement().asString().contains("cut short");
    assertThat(ResultsReader.read(file, warnings::add)).containsExactly(FIRST, SECOND);
  }

  @Test
  void fileOfAnotherLayoutIsLeftAlone() {
    Path file = file(folder, "theirs.csv", HEADER + "a,e,weak,1,1,2\n");
    assertThatThrownBy(() -> append(file, FIRST)).hasMessageContaining("name another file");
    assertThat(file).hasContent(HEADER + "a,e,weak,1,1,2\n");
  }

  @Test
  void secondWriterIsRefused() throws IOException {
    Path file = folder.resolve("results.csv");
    try (ResultsWriter _ = ResultsWriter.open(file, warnings::add)) {
      assertThatThrownBy(() -> append(file, FIRST)).hasMessageContaining("another jmpibench");
    }
  }
}
