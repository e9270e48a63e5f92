package jmpi.tests.compat;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import jmpi.tests.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MixedJobTest {
  @Test
  void programsForBothApisExchangeEveryPrimitiveType(@TempDir Path classes) throws IOException {
    Programs.compile("mixed", Programs.facade("mpj"), classes, "OpenMpiHalf.java");
    Programs.compile("mixed", Programs.facade("openmpi"), classes, "MpjHalf.java");

    Result result =
        jmpirun("-np", 1, "-cp", classes, "MpjHalf", ":", "-np", 1, "OpenMpiHalf").run();

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("rank 0 checked", "rank 1 checked");
  }
}
