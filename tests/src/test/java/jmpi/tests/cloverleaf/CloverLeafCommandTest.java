package jmpi.tests.cloverleaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CloverLeafCommandTest {
  @Test
  void theStandardBenchmarkReachesItsPublishedResultOnTwoProcesses(@TempDir Path folder) {
    var command = Product.jmpirun("-np", 2, "cloverleaf", "--test-problem", 2, "--json", "r.json");

    assertThat(command.in(folder).run().succeeded().lines())
        .contains(" This test is considered PASSED");
    // The published kinetic energy is 1.19316898756307.
    assertThat(folder.resolve("r.json"))
        .content()
        .contains("\"ranks\": 2", "\"steps\": 87", "\"kinetic_energy\": 1.1931689875");
  }
}
