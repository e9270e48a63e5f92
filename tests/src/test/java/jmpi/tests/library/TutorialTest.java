package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import jmpi.tests.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TutorialTest {
  private static final Path SOURCES =
      Product.root().resolve("examples/src/main/java/jmpi/examples");

  /** A link to an example, then the next block of Java. */
  private static final Pattern QUOTE =
      Pattern.compile("examples/(\\w+\\.java)\\)(?s:.*?)```java\\n((?s:.*?))```");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Hello   | Hello from rank 2 of 3
          Ring    | rank 0 heard from 2
          Pi      | pi is about 3.1415926535
          HeatRod | the rod still holds 100 units of heat
          Primes  | 168 primes below 1000
          Column  | column 2 ends in 14.0
          Reports | reports from [1, 2]
          Tickets | 3 tickets drawn
          """)
  void anExampleRunsOnThreeRanks(String name, String expected) {
    Path classes = Product.root().resolve("examples/target/classes");
    assertThat(
            Product.jmpirun("-np", 3, "-cp", classes, "jmpi.examples." + name)
                .run()
                .succeeded()
                .out())
        .contains(expected);
  }

  @Test
  void theTutorialQuotesTheExamplesAsTheyAre() throws IOException {
    String tutorial = Files.readString(Product.root().resolve("docs/tutorial.md"));
    List<MatchResult> quotes = QUOTE.matcher(tutorial).results().toList();
    assertThat(quotes).hasSize(8);
    for (MatchResult quote : quotes) {
      assertThat(Files.readString(SOURCES.resolve(quote.group(1))))
          .containsIgnoringWhitespaces(quote.group(2));
    }
  }
}
