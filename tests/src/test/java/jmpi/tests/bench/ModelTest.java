package jmpi.tests.bench;

import static jmpi.tests.Product.jmpibench;
import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    jmpibench("model", "fit", "--sizes=8:8K:32", "--seconds=0.001", "--repetitions=1")
        .in(folder)
        .run()
        .succeeded();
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

  @ParameterizedTest
  @CsvSource({"halo", "transpose", "training"})
  void trafficDeliversItsValues(String kind) {
    Path examples = Product.home().resolve("lib/apps/examples.jar");
    Result run =
        jmpirun(
                "--oversubscribe",
                "--transport=threads",
                "-np",
                3,
                "-cp",
                examples,
                "jmpi.examples.Traffic",
                kind,
                7)
            .run();
    assertThat(run.succeeded().out()).contains("values arrived");
  }

  @Test
  void fitStoresACostForEachKindByItsTimerOrFromTheTimeThatIsLeft() throws IOException {
    // The command reports 3n seconds of force, and 5n^2 + 7 more.
    Files.writeString(
        folder.resolve("kinds.toml"),
        """
        command = ["sh", "-c", "echo force $((3*$0)) total $((3*$0 + 5*$0*$0 + 7))", "{size}", "{ranks}"]
        pattern = 'total (\\S+)'
        fit-sizes = [2, 9]
        kind.force.pattern = 'force (\\S+)'
        phase = [{kind = "force", work = "n"}, {kind = "pairs", work = "n^2"}, {kind = "start", work = 1}]
        """);
    jmpibench("model", "fit", "kinds.toml", "--fit-ranks=1", "--repetitions=1")
        .in(folder)
        .run()
        .succeeded();
    assertThat(Rows.of(folder.resolve("model.csv"), "program", "pattern", "microseconds"))
        .endsWith("kinds force 3000000", "kinds pairs 5000000", "kinds start 7000000");
  }

  @Test
  void shippedModelsFindEveryTimerInTheirMiniappsOutput(@TempDir Path own) throws IOException {
    Path shipped = Product.root().resolve("studies/models");
    List<String> names = List.of(shipped.toFile().list());
    for (String name : names) {
      String cold = Files.readString(shipped.resolve(name)).replaceAll(",\\s*\"--warm-up\"", "");
      Files.writeString(own.resolve(name), cold);
    }
    Files.copy(folder.resolve("model.csv"), own.resolve("model.csv"));
    jmpibench("model", "fit", names, "--fit-size=8", "--fit-ranks=1", "--repetitions=1")
        .in(own)
        .run()
        .succeeded();
    assertThat(Rows.of(own.resolve("model.csv"), "program", "pattern"))
        .contains(
            "minife product",
            "minimd ghosts",
            "cloverleaf corrector",
            "minixyce solver",
            "laplace relaxation");
  }

  @Test
  void alternatingValidationPredictsFromSamplesOfItsOwn(@TempDir Path own) throws IOException {
    // The stored samples claim 1,000 s for an exchange, and so does the command.
    Files.writeString(
        own.resolve("model.csv"),
        Files.readString(folder.resolve("model.csv"))
            .replaceAll("(exchange,2,\\d+),[^,]+", "$1,1000000000"));
    Files.writeString(
        own.resolve("p.toml"),
        """
        command = ["echo", "1000 s on {ranks}"]
        pattern = '(\\S+) s'
        phase = [{operation = "exchange", bytes = "n"}]
        """);
    Result run =
        jmpibench(
                "model",
                "validate",
                "p.toml",
                "--size=100",
                "--repetitions=1",
                "--alternate",
                "--format=csv")
            .in(own)
            .run();
    assertThat(Rows.of(run.exitedWith(1).out(), "error_percent")).containsExactly("-100.0");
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
