package jmpi.tests.library;

import static org.assertj.core.api.Assertions.assertThat;

import jmpi.tests.Product;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakTest {
  @ParameterizedTest
  @CsvSource({"shm, 64m", "tcp, 1m", "threads, 1m", "shm, 0"})
  void randomTrafficArrivesIntactAndInOrder(String transport, String unexpectedBytes) {
    assertThat(
            Product.jmpirun("-np", 3, "--transport", transport, Soak.class, 1.5)
                .env("JMPI_UNEXPECTED_BYTES", unexpectedBytes)
                .run()
                .succeeded()
                .out())
        .matches("[1-9]\\d+ messages arrived intact\\s*");
  }
}
