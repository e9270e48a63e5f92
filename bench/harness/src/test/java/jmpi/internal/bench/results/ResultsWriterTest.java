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
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jmpi.internal.bench.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultsWriterTest {
  private static final Experiment EXPERIMENT =
      new Experiment(
          Stream.of(Fact.values()).collect(Collectors.toMap(fact -> fact, fact -> "-a, " + fact)));
  private static final Run.Details DETAILS =
      new Run.Details(
          true, "x=1", "a.runs/b.log", Map.of(Measure.MPI_PERCENT, 12.5, Measure.WORK, 4e12));
  private static final Run FIRST =
      Run.timed(new Point("=cmd()", "é \"m²\"", "weak", 2), 1, 1.5, EXPERIMENT, DETAILS);
  private static final Run SECOND = Run.timed(FIRST.point(), 2, Double.NaN, EXPERIMENT, DETAILS);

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

  @ParameterizedTest
  @ValueSource(strings = {"scale.csv", "communication.csv", "probe.csv"})
  void fileOfFormatOneKeepsItsRowsWhenOneIsAddedAndItsBytesUntilThen(String name)
      throws IOException {
    Path original = Call.FORMAT_1.resolve(name);
    Path file = Files.copy(original, folder.resolve(name));
    ResultsWriter.open(file, warnings::add).close();
    assertThat(file).hasSameBinaryContentAs(original);

    append(file, FIRST);
    List<Run> expected = new ArrayList<>(ResultsReader.read(original, warnings::add));
    expected.add(FIRST);
    assertThat(ResultsReader.read(file, warnings::add)).isEqualTo(expected);
    assertThat(Files.readAllLines(file))
        .containsAll(Files.readAllLines(original).stream().skip(1).toList());
    assertThat(folder.toFile().list()).containsExactly(name);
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
