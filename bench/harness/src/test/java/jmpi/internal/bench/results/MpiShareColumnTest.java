package jmpi.internal.bench.results;

import static jmpi.internal.bench.Call.STUDY;
import static jmpi.internal.bench.Call.file;
import static jmpi.internal.bench.Call.jmpibench;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MpiShareColumnTest {
  private static final String TYPED = "app;environment;mode;ranks;seconds;MPI percent\r\n";

  @TempDir Path folder;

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
