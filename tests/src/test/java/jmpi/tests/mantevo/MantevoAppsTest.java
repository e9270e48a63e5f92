package jmpi.tests.mantevo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jmpi.tests.Product;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected figures are what the originals print for the same arguments. */
class MantevoAppsTest {
  @TempDir Path folder;

  @Test
  void miniFeSolvesAndWritesItsResults() {
    Result result =
        Product.jmpirun("-np", 2, "minife", "-nx", 20, "-verify_solution", 1, "--json", "r.json")
            .in(folder)
            .run()
            .succeeded();
    assertThat(result.lines())
        .contains(
            "Initial Residual = 21.0191",
            "solution matches analytic solution to within 0.06 or better.");
    assertThat(folder.resolve("r.json")).content().contains("\"rows\": 9261, \"nonzeros\": 226981");
  }

  /** Only under jmpirun does miniMD have the Vector API, and a small run uses it only if warm. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void miniMdMatchesTheOriginalWithVectors(int half) {
    Result result =
        Product.jmpirun(
                "-np", 2, "minimd", "-nx", 7, "-ny", 5, "-nz", 6, "--half_neigh", half, "--warm-up")
            .in(folder)
            .run()
            .succeeded();
    assertThat(result.out()).contains("\n100 7.515142e-01 -5.750627e+00 2.406058e-01 ");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void problemTooBigForTheHeapIsRefusedOnce() {
    Result result =
        Product.jmpirun("-np", 2, "-J-Xmx64m", "minife", "-nx", 100).in(folder).run().exitedWith(2);
    assertThat(result.err()).containsOnlyOnce("100 x 100 x 100 elements needs");
  }
}
