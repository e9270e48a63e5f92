package jmpi.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "8B, 8",
    "64k, 65536",
    "64KiB, 65536",
    "4 MB, 4194304",
    "1g, 1073741824",
    "2Ti, 2199023255552"
  })
  void aSizeCountsInPowersOf1024(String text, long bytes) {
    assertThat(Numbers.bytes(text, "it")).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "k", "-1", "1.5k", "8iB", "8kk", "8388608t", "9999999999999999999"})
  void whatIsNoSizeOrOverflowsIsRefused(String text) {
    assertThatThrownBy(() -> Numbers.bytes(text, "--size"))
        .isInstanceOf(CommandException.class)
        .hasMessageStartingWith("--size ");
  }
}
