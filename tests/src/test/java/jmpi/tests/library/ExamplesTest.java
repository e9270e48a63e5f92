package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import jmpi.tests.Product;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples check their own results. The tutorial runs SampleSort. */
class ExamplesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Hello             | Hello from rank 2 of 3
          Ring              | rank 0 heard from 2
          Pi                | pi is about 3.1415926535
          HeatRod           | the rod still holds 100 units of heat
          Primes            | 168 primes below 1000
          Column            | column 2 ends in 14.0
          Reports           | reports from [1, 2]
          Tickets           | 3 tickets drawn
          KMeans            | found all 3 centres
          WordCount LICENSE | 100 the
          """)
  void anExampleRunsOnThreeRanks(String call, String expected) {
    Path classes = Product.root().resolve("examples/target/classes");
    List<String> words = List.of(("jmpi.examples." + call).split(" ", -1));
    assertThat(
            Product.jmpirun("-np", 3, "-cp", classes, words)
                .in(Product.root())
                .run()
                .succeeded()
                .out())
        .contains(expected);
  }
}
