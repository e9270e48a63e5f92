package jmpi.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  @Test
  void recognisesExactlyTheWordsOfItsGrammar() {
    Pattern grammar = Pattern.compile("[-+−]?(\\d+[.,]?\\d*|[.,]\\d+)([eEdD][-+−]?\\d{1,4})?");
    String letters = "0011999.,eD+-−x";
    Random random = new Random(1);
    for (int trial = 0; trial < 20_000; trial++) {
      StringBuilder word = new StringBuilder();
      random
          .ints(random.nextInt(9), 0, letters.length())
          .forEach(at -> word.append(letters.charAt(at)));

      assertThat(Numbers.isNumber(word.toString()))
          .as("%s", word)
          .isEqualTo(grammar.matcher(word).matches());
    }
  }

  @ParameterizedTest
  @CsvSource({"007, 7", "1e3, 1000", "'1000,000', 1000", "0.000, 0", "'1,0000', 1", "−5, -5"})
  void readsWholeNumbersInAnyForm(String text, long value) {
    assertThat(Numbers.whole(text, -9, 1000, "it")).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "'-999,000', ambiguous",
    "1.000, ambiguous",
    "1001, at most",
    "99999999999999999999, at most",
    "'', must be a number"
  })
  void refusesWhatIsAmbiguousOrOutOfRange(String text, String cause) {
    assertThatThrownBy(() -> Numbers.whole(text, -9, 1000, "it")).hasMessageContaining(cause);
  }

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
