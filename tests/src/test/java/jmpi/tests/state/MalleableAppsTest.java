package jmpi.tests.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Command;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MalleableAppsTest {
  @TempDir Path folder;

  /** The count is the published one, and the checksum that of a plain iteration in NumPy. */
  @Test
  void laplaceEndsWithTheSameBitsThroughFourSizes() {
    Result result =
        Product.jmpirun("-np", 1, "laplace", "--resize-at", "600:4,700:2,3300:3", "--json", "-")
            .run()
            .succeeded();

    assertThat(result.lines().getLast())
        .contains("\"ranks\": 3,")
        .endsWith("\"iterations\": 3372, \"checksum\": 3059608575721375, \"resizes\": 3}");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void cloverLeafResumesOnOtherRanksAndRefusesAnotherProblem() {
    cloverLeaf(2, "--test-problem", "1").succeeded();

    Result resumed = cloverLeaf(1, "--test-problem", "1").succeeded();
    Result foreign = cloverLeaf(1, "--test-problem", "1", "--steps", "80").exitedWith(2);

    assertThat(resumed.out()).startsWith(" Going on after step 41").contains("considered PASSED");
    assertThat(foreign.err())
        .containsOnlyOnce("cloverleaf: cannot resume from " + folder.resolve("checkpoint.jmpi"))
        .contains("it belongs to");
  }

  @Test
  void laplaceResumesOnceFromAStoredCheckpointOfVersionOne() throws IOException {
    Path stored = Product.root().resolve("tests/src/test/resources/checkpoints");
    Files.copy(stored.resolve("laplace-version-1.jmpi"), folder.resolve("checkpoint.jmpi"));
    Command laplace =
        Product.jmpirun("-np", 1, "--checkpoint-dir", folder, "laplace", "--size", 20);

    Result resumed = laplace.run().succeeded();
    Result again = laplace.run().succeeded();

    assertThat(resumed.out()).contains("Iteration 300: going on", "checksum 2476119401480047");
    assertThat(again.out()).doesNotContain("going on").contains("checksum 2476119401480047");
    assertThat(again.err()).contains("starting afresh");
  }

  private Result cloverLeaf(int ranks, String... arguments) {
    return Product.jmpirun("-np", ranks, "--resume", "cloverleaf", List.of(arguments))
        .env("JMPI_CHECKPOINT_DIR", folder)
        .env("JMPI_CHECKPOINT_ITERATIONS", 41)
        .run();
  }

  @Test
  void theExampleRunsAndIsQuotedAsItIs() throws IOException {
    Path examples = Product.root().resolve("examples");
    String page = Files.readString(Product.root().resolve("docs/malleable.md"));
    Path jar = Product.home().resolve("lib/apps/examples.jar");

    Result result = Product.jmpirun("-np", 1, "-cp", jar, "jmpi.examples.MalleableRod").run();

    assertThat(result.succeeded().lines()).containsExactly("2 ranks hold 100 units of heat");
    assertThat(examples.resolve("src/main/java/jmpi/examples/MalleableRod.java"))
        .content()
        .containsIgnoringWhitespaces(page.split("```(java)?", -1)[1]);
  }
}
