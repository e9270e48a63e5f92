package jmpi.queue.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import jmpi.queue.core.SizeRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobLineTest {
  private static JobLine line(String words) {
    return new JobLine(List.of(words.split(" ", -1)), Map.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          hostname                                              | 1 | 1 | 1      | 1 | hostname
          -np 4 laplace -np 9                                   | 4 | 4 | 4      | 1 | laplace -np 9
          -np 1 boss : -n 3 worker                              | 4 | 4 | 4      | 1 | boss : -n 3 worker
          -np 2 --max-np 8 -jar a.jar x                         | 2 | 2 | 8      | 1 | a.jar x
          --min-np 2 -- list                                    | 2 | 2 | 100000 | 1 | -- list
          -np 4 --min-np=1 --max-np 16 --resize-factor 2 a      | 1 | 4 | 16     | 2 | a
          -np 2 --preferred-np 4 --max-np 8 a                   | 2 | 4 | 8      | 1 | a
          """)
  void theSizesAndTheProgramAreFound(
      String words, int min, int preferred, int max, int factor, String rest) {
    assertThat(line(words).sizes()).isEqualTo(new SizeRange(min, preferred, max, factor));
    assertThat(String.join(" ", line(words).rest())).isEqualTo(rest);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -np 2                       | no program to run
          -host a,b laplace           | leave out --host
          -ppn 2 laplace              | leave out -N
          a : --oversubscribe b       | leave out --oversubscribe
          -np 0 laplace               | -np takes 1 to 100000, not 0
          -np 9 --max-np 8 --min-np 1 a | the preferred size, 9, is not within 1 to 8
          --min-np 1 a : b            | for a job of one program
          --no-such-option a          | --no-such-option
          """)
  void aLineThatTheQueueCannotRunIsRefused(String words, String message) {
    assertThatThrownBy(() -> line(words).sizes()).hasMessageContaining(message);
  }
}
