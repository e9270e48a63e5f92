package jmpi.tests.library;

import static jmpi.tests.Product.jmpirun;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jmpi.tests.Product;
import jmpi.tests.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicExamplesTest {
  private static final Path EXAMPLES = Product.home().resolve("lib/apps/examples.jar");

  @Test
  void helpersAreSpawnedAndMerged() {
    assertThat(
            jmpirun("-np", 1, "-cp", EXAMPLES, "jmpi.examples.Helpers").run().succeeded().lines())
        .containsExactly("2 of 3 ranks are helpers");
  }

  @Test
  void survivorsGetTheTotalThoughTwoRanksAreKilled() {
    try (Running job =
        jmpirun("-np", 4, "--survive", "-cp", EXAMPLES, "jmpi.examples.Survivors", 2).start()) {
      for (int rank : List.of(0, 2)) {
        job.awaitLines(4, "is process");
        String pid = job.awaitLines(1, "rank " + rank + " is").getFirst().split(" ", -1)[4];
        assertThat(ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly()).isTrue();
      }
      assertThat(job.await().succeeded().lines())
          .filteredOn(line -> line.equals("one of 2 survivors has the right total"))
          .hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"dynamic-processes.md, Helpers.java", "recovery.md, Survivors.java"})
  void thePageQuotesItsExampleAsItIs(String page, String example) throws IOException {
    Matcher quote =
        Pattern.compile("(?s)```java\\n(.*?)```")
            .matcher(Files.readString(Product.root().resolve("docs").resolve(page)));
    assertThat(quote.find()).isTrue();
    assertThat(
            Files.readString(
                Product.root().resolve("examples/src/main/java/jmpi/examples/" + example)))
        .containsIgnoringWhitespaces(quote.group(1));
  }
}
