package jmpi.tests.compat;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenMpiFacadeTest {
  private static final int ERR_RANK = 6;

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Programs.compile("openmpi", Programs.facade("openmpi"), classes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shm", "threads"})
  void everyAreaOfTheApiWorks(String transport, @TempDir Path files) {
    Result result =
        jmpirun("-np", 4, "--transport", transport, "-cp", classes, "Everything", files).run();
    assertThat(result.succeeded().lines()).hasSize(4).allMatch(line -> line.endsWith("checked"));
  }

  @Test
  void ranksSpawnAndConnectAndGoOnAfterAFailedSpawn() {
    Result result =
        jmpirun("-np", 1, "-x", "JMPI_TCP_BIND=127.0.0.1", "-cp", classes, "Spawning").run();
    assertThat(result.succeeded().lines()).containsExactly("checked", "checked", "checked");
  }

  @Test
  void anErrorEndsTheJobByDefaultAndNamesTheLine() {
    Result result = jmpirun("-np", 1, "-cp", classes, "Fatal").run().exitedWith(ERR_RANK);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("7").contains("Fatal.java:9");
  }
}
