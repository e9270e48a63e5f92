package jmpi.tests.compat;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each program's .txt is what it printed under MPJ Express 0.44 on four ranks, sorted. */
class MpjFacadeTest {
  private static final Path MPJ_EXPRESS = Path.of("/usr/share/java/mpj.jar");

  @TempDir static Path fromSource;
  @TempDir static Path againstMpjExpress;

  @BeforeAll
  static void compile() throws IOException {
    Programs.compile("mpj", Programs.facade("mpj"), fromSource);
    if (Files.exists(MPJ_EXPRESS)) {
      Programs.compile("mpj", MPJ_EXPRESS, againstMpjExpress, "Specified.java");
    }
  }

  private static List<String> run(Path classes, String transport, String program) {
    return jmpirun("-np", 4, "--transport", transport, "-cp", classes, program, "first", "second")
        .run()
        .succeeded()
        .lines();
  }

  private static List<String> printedByMpjExpress(String program) throws IOException {
    return Files.readAllLines(Programs.folder("mpj").resolve(program + ".txt"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Messages", "Collectives", "Shapes", "Communicators"})
  void classesCompiledAgainstMpjExpressPrintWhatTheyDidThere(String program) throws IOException {
    Product.require(Files.exists(MPJ_EXPRESS), "libmpj-java");
    assertThat(run(againstMpjExpress, "shm", program))
        .containsExactlyInAnyOrderElementsOf(printedByMpjExpress(program));
  }

  @Test
  void ranksAsThreadsKeepTheirStaticsAndClassesApart() throws IOException {
    assertThat(run(fromSource, "threads", "Shapes"))
        .containsExactlyInAnyOrderElementsOf(printedByMpjExpress("Shapes"));
  }

  @Test
  void theSpecificationHoldsWhereMpjExpressDepartsFromIt() {
    assertThat(run(fromSource, "shm", "Specified")).hasSize(4).allMatch(l -> l.contains("checked"));
  }
}
