package jmpi.miniapps.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CFormatTest {
  @ParameterizedTest
  @CsvSource({
    "%g, 100000, 100000",
    "%g, 999999.5, 1e+06",
    "%g, 0.0001, 0.0001",
    "%g, 0.00001234, 1.234e-05",
    "%g, 0, 0",
    "%g, -0.0, -0",
    "%g, 101.00500001, 101.005",
    "%G, 1e-100, 1E-100",
    "%e, 0, 0.000000e+00",
    "%.2e, 9.996, 1.00e+01",
    "%e, -1234567.8, -1.234568e+06",
    "%.2f, 1.005, 1.00",
    "%.0f, 2.5, 2",
    "%07.2f, -1.5, -001.50",
    "%+.1f, 2, +2.0",
    "%f, NaN, nan",
    "%e, -Infinity, -inf"
  })
  void printsRealsAsCDoes(String format, double value, String expected) {
    assertThat(CFormat.format(format, value)).isEqualTo(expected);
  }

  @Test
  void padsCountsAndText() {
    assertThat(CFormat.format("%3d|%-3s|%02d|100%%", 7L, "%d", 5)).isEqualTo("  7|%d |05|100%");
  }
}
