package jmpi.tests.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainCommandTest {
  private static final Path FASHION_MNIST = Path.of("/usr/share/datasets/fashion-mnist");

  @TempDir Path folder;

  private static Command train(List<Object> options, Object... arguments) {
    return Product.jmpirun(options, "train", List.of(arguments), "--json", "-")
        .env("JMPI_NO_BUILD", 1);
  }

  private static JsonObject figures(Result result) {
    return JsonParser.parseString(result.succeeded().lines().getLast()).getAsJsonObject();
  }

  /** Without the optimiser's velocities, the second run would take other steps. */
  @Test
  void itLearnsFashionMnistAndResumesWithinAnEpochToTheSameBits() {
    Product.require(Files.isDirectory(FASHION_MNIST), "Debian's dataset-fashion-mnist");
    Path cache = folder.resolve("engine");
    Command command =
        train(
                List.of("-np", 2, "--resume", "--checkpoint-dir", folder),
                List.of("--data", FASHION_MNIST, "--images", 3000, "--batch", 127, "--epochs", 2))
            .env("JMPI_CHECKPOINT_ITERATIONS", 31)
            .env("ENGINE_CACHE_DIR", cache);

    Result whole = command.run();
    Result resumed = command.run();

    assertThat(figures(whole).get("accuracy").getAsDouble()).isGreaterThan(0.7);
    assertThat(whole.err()).contains("starting afresh").hasLineCount(1);
    assertThat(cache.resolve("pytorch").toFile().list()).hasSize(1);
    assertThat(resumed.out()).contains("Step 31: going on with 2 ranks").doesNotContain("Epoch 1");
    for (String key : List.of("checksum", "accuracy", "loss", "samples")) {
      assertThat(figures(resumed).get(key)).as(key).isEqualTo(figures(whole).get(key));
    }
  }

  @Test
  void anInstallationWithoutItSaysWhereToLook() {
    Path launcher = Product.home().resolve("lib/tools/jmpi-launcher.jar");
    Result result =
        Product.command(Product.java(), "-Djmpi.home=" + folder, "-jar", launcher, "train").run();

    assertThat(result.exitedWith(2).err()).contains("train is not installed", "docs/training.md");
  }

  @Test
  void theShippedStudyHasThePublishedSettings() {
    Result result =
        Product.jmpibench("scale", "--study=resnet-cifar10", "--dry-run").in(folder).run();

    assertThat(result.succeeded().out())
        .contains("-np 2", "train", "--batch 4096 --steps 780", "--model=resnet50", "--epochs=60");
  }
}
