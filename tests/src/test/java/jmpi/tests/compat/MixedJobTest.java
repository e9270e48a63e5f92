package jmpi.tests.compat;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MixedJobTest {
  private static final int ERR_TYPE = 3;

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    Programs.compile(
        "mixed", Programs.facade("mpj"), classes, "OpenMpiHalf.java", "OpenMpiErrors.java");
    Programs.compile(
        "mixed", Programs.facade("openmpi"), classes, "MpjHalf.java", "MpjErrors.java");
  }

  private static Result run(String first, String... second) {
    return jmpirun("-np", 1, "-cp", classes, first, ":", "-np", 1, List.of(second)).run();
  }

  @Test
  void programsForBothApisExchangeEveryPrimitiveType() {
    assertThat(run("MpjHalf", "OpenMpiHalf").succeeded().lines())
        .containsExactlyInAnyOrder("rank 0 checked", "rank 1 checked");
  }

  @Test
  void eachApiThrowsItsOwnExceptionWhenTheRanksDisagree() {
    Result result = run("MpjErrors", "OpenMpiErrors").succeeded();

    assertThat(result.lines())
        .filteredOn(line -> line.matches("(array|direct), class 3: .*holds int, .* as float"))
        .hasSize(4);
    assertThat(result.out())
        .containsPattern("blocking: .*holds double, but is received as int")
        .containsPattern("started: .*holds long, but is received as int")
        .containsPattern("objects: .*holds int, .*MPI.OBJECT")
        .containsPattern("partial: .*ends inside an element")
        .containsPattern("(?i)operator: (?=.*sum).*max")
        .containsPattern("(?i)operator, class \\d+: (?=.*sum).*max");
  }

  @Test
  void underOpenMpisDefaultHandlerAWrongTypeEndsTheJob() {
    Result result = run("MpjErrors", "OpenMpiErrors", "fatal").exitedWith(ERR_TYPE);

    assertThat(result.err()).contains("holds int, but is received as float", "OpenMpiErrors.java:");
  }
}
