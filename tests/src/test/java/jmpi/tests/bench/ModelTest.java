package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  @TempDir static Path folder;

  @BeforeAll
  static void fitThisMachine() {
    jmpibench("model", "fit", "--sizes=8:8K:32", "--seconds=0.001").in(folder).run().succeeded();
  }

  @ParameterizedTest
  @CsvSource({"PipelinedNBody, 3, forces cancel", "FoxMultiplication, 4, product exact"})
  void exampleIsRightAtASizeThatDoesNotDivide(String name, int ranks, String verdict) {
    Path examples = Product.home().resolve("lib/apps/examples.jar");
    Result run =
        jmpirun("--oversubscribe", "-np", ranks, "-cp", examples, "jmpi.examples." + name, 101)
            .run();
    assertThat(run.succeeded().out()).contains(verdict);
  }

  @ParameterizedTest
  @CsvSource({"nbody.toml", "fox.toml"})
  void examplesDescriptionPredictsThatMoreRanksCommunicateMore(String name) {
    Path description = Product.root().resolve("examples/models").resolve(name);
    Result run =
        jmpibench(
                "model",
                "predict",
                description,
                "--size=64",
                "--ranks=1,64",
                "--work-seconds=1e-9",
                "--format=csv")
            .in(folder)
            .run();
    assertThat(Rows.of(run.succeeded().out(), "predicted_communication_percent"))
        .hasSize(2)
        .containsOnlyOnce("0.0")
        .startsWith("0.0");
  }

  @Test
  void validationFitsOnlyTheSizesGivenForThatAndFailsOnAMiss() throws IOException {
    // The command reports n seconds, whereas its description claims a square law.
    Files.writeString(
        folder.resolve("serial.toml"),
        """
        command = ["echo", "{size} seconds on {ranks}"]
        pattern = '(\\S+) seconds'
        [[phase]]
        work = "n^2"
        """);
    Result run =
        jmpibench(
                "model",
                "validate",
                "serial.toml",
                "--ranks=1",
                "--fit-size=10",
                "--size=11,20",
                "--repetitions=1",
                "--format=csv")
            .in(folder)
            .run();
    assertThat(Rows.of(run.exitedWith(1).out(), "role", "size", "error_percent"))
        .hasSize(3)
        .endsWith("left out 11 10.0", "left out 20 100.0");
    assertThat(run.err()).contains("--work-seconds 0.1000", "1 prediction missed by more than 15%");
  }
}
