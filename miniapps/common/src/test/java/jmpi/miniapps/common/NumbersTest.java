package jmpi.miniapps.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.regex.Pattern;
import jmpi.internal.text.Numbers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
}
