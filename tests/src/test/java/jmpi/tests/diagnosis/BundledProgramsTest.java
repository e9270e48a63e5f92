package jmpi.tests.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundledProgramsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "minife -nx 10",
        "minimd -s 6 -n 25",
        "cloverleaf --nx 24 --ny 24 --steps 5",
        "minixyce --rlc-ladder 50 --steps 5",
        "laplace --size 20 --resize-at 20:3,60:1"
      })
  void aCheckFindsNothingInAMiniapp(String call) {
    List<String> words = List.of(call.split(" ", -1));
    assertThat(Product.jmpirun("--check", "-np", 2, words).in(folder).run().succeeded().err())
        .doesNotContain("check:");
  }
}
