package jmpi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import jmpi.launcher.spi.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentTest {
  private static List<String> words(String line) {
    return List.of(line.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-np 3", "-n 3", "--np 3", "--n 3", "--np=3", "-c 3", "-np 1 -np 3 --"})
  void theNumberOfRanksHasTheUsualSpellings(String option) {
    Segment segment = Segment.parseAll(words(option + " app -np 9")).getFirst();

    assertThat(segment.program.ranks()).hasValue(3);
    assertThat(segment.words).containsExactly("app", "-np", "9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"app", "-np 2 app -x", "-J-Da=b -n 1 -cp a:b -J-ea -cp @c Main -np 2"})
  void theShortCutReadsALineAsPicocliDoes(String line) {
    Segment quick = new Segment();
    Segment full = new Segment();

    assertThat(quick.parseSimple(words(line))).isTrue();
    full.parse(words(line), true);

    assertThat(quick).usingRecursiveComparison().isEqualTo(full);
  }

  @Test
  void mpjrunsOptionsAreUnderstood() {
    Segment segment =
        Segment.parseAll(words("-np 2 -dev multicore -Xmx1g -Da=b -jar a.jar x")).getFirst();

    assertThat(segment.job.transport()).hasValue("threads");
    assertThat(segment.program.jvmOptions).containsExactly("-Xmx1g", "-Da=b");
    assertThat(segment.words).containsExactly("java", "-jar", "a.jar", "x");
  }

  @Test
  void networkOptionsBecomeSettings() {
    Segment segment = Segment.parseAll(words("-port-range 5000:5010 --encrypt app")).getFirst();

    assertThat(segment.job.settings())
        .containsEntry("tcp.ports", "5000-5010")
        .containsEntry("encrypt", "true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --frob app                   | unknown option --frob
          -np                          | -np needs a value
          -np two app                  | 'two'
          --mca btl                    | --mca needs a value
          --transport pigeon app       | 'pigeon'
          --port-range 9-1 app         | '9-1'
          --port-range 1-70000 app     | '1-70000'
          --host-timeout -1 app        | --host-timeout takes a positive
          --if-include 10.0.0.0/33 app | not a subnet
          a : --encrypt b              | before the first :
          a : -genv A 1 b              | before the first :
          a : --bind-to core b         | before the first :
          a : -launch-agent ssh b      | before the first :
          a : --nearest-gpus b         | before the first :
          """)
  void aWrongOptionIsNamed(String line, String message) {
    assertThatThrownBy(() -> Segment.parseAll(words(line)).getFirst().job.settings())
        .isInstanceOfSatisfying(LaunchException.class, e -> assertThat(e.status()).isEqualTo(2))
        .hasMessageContaining(message);
  }
}
