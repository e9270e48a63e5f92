package jmpi.internal.bench.results;

import static jmpi.internal.bench.Call.STUDY;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MpiShareColumnTest {
  private static final String TYPED = "app;environment;mode;ranks;seconds;MPI percent\r\n";
  private static final Run PLAIN =
      Run.timed(
          new Point("heat", "local", "strong", 2),
          1,
          1.5,
          new Run.Details("", false, "", "", new Run.Platform("", "", "")));

  @TempDir Path folder;

  private static void append(Path file, boolean needsShare, Run run) throws IOException {
    try (ResultsWriter writer = ResultsWriter.open(file, needsShare, _ -> {})) {
      writer.append(run);
    }
  }

  @Test
  void aFileWithTheColumnTakesRunsWithAndWithoutAShare() throws IOException {
    Path file = folder.resolve("scale.csv");
    append(file, true, PLAIN.withMpiPercent(12.5));
    append(file, false, PLAIN);

    assertThat(ResultsReader.read(file, _ -> {}))
        .containsExactly(PLAIN.withMpiPercent(12.5), PLAIN);
    assertThat(Files.readAllLines(file).getFirst()).endsWith(",format,mpi_percent");
  }

  @Test
  void aFileWithoutTheColumnKeepsItsLayout() throws IOException {
    Path file = folder.resolve("scale.csv");
    append(file, false, PLAIN);
    String before = Files.readString(file);

    assertThatThrownBy(() -> append(file, true, PLAIN))
        .hasMessageContaining("started without --communication");
    assertThat(file).hasContent(before).content().doesNotContain("mpi_percent");
  }

  @Test
  void aReportShowsTheMeanShareOnlyWhereItWasMeasured() {
    Path file =
        file(
            folder,
            "typed.csv",
            TYPED + "a;b;strong;2;1,5;10,5\r\na;b;strong;2;1,5;20,5\r\na;b;strong;2;1,5;\r\n");

    assertThat(jmpibench("report", file).out()).contains("in MPI %", "15.5");
    assertThat(jmpibench("report", file, "--format=json").out())
        .containsPattern("mpi_percent\": ?15.5");
    assertThat(jmpibench("report", file, "--format=html").out()).contains("strong: communication");
    assertThat(jmpibench("report", STUDY.resolve("bare-metal.csv")).out()).doesNotContain("in MPI");
  }

  @Test
  void aShareThatIsNoPercentageIsRefusedWithItsLine() {
    Path file = file(folder, "typed.csv", TYPED + "a;b;strong;2;1,5;140\r\n");

    assertThat(jmpibench("report", file).err()).contains("typed.csv:2", "from 0 to 100");
  }
}
