package jmpi.tests.minixyce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MiniXyceCommandTest {
  @Test
  void twoProcessesWriteOneTable(@TempDir Path folder) throws IOException {
    Product.jmpirun("-np", 2, "minixyce", "--rc-ladder", 20, "--json", "r.json")
        .in(folder)
        .run()
        .succeeded();

    List<String> rows = Files.readAllLines(folder.resolve("rc_ladder_20_tran_results.prn"));
    assertThat(rows).hasSize(502).allSatisfy(row -> assertThat(row).hasSize(23 * 18 + 40));
    // From miniXyce 1.0.0, on the netlist that its RC_ladder.pl makes for 20 stages.
    assertThat(rows.getLast()).contains("5.00000000e-06", "2.15737889e-01", "-1.80219288e-04");
    assertThat(folder.resolve("r.json")).content().contains("\"unknowns\": 22", "\"steps\": 500");
  }
}
