package jmpi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import jmpi.internal.text.CommandException;
import jmpi.launcher.options.CommandLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentTest {
  private static Segment first(String line) {
    return new Segment(
        CommandLine.parse(List.of(line.split(" ", -1)), Map.of()).programs().getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-np 3", "-n 3", "--np 3", "--n 3", "--np=3", "-c 3", "-np 1 -np 3 --"})
  void theNumberOfRanksHasTheUsualSpellings(String option) {
    Segment segment = first(option + " app -np 9");

    assertThat(segment.program.ranks()).hasValue(3);
    assertThat(segment.words).containsExactly("app", "-np", "9");
  }

  @Test
  void mpjrunsOptionsAreUnderstood() {
    Segment segment = first("-np 2 -dev multicore -Xmx1g -Da=b -jar a.jar x");

    assertThat(segment.job.transport()).hasValue("threads");
    assertThat(segment.program.jvmOptions).containsExactly("-Xmx1g", "-Da=b");
    assertThat(segment.words).containsExactly("java", "-jar", "a.jar", "x");
  }

  @Test
  void networkOptionsBecomeSettings() {
    Segment segment = first("-port-range 5000:5010 --encrypt app");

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
          --timeout 2d app             | '2d'
          --transport ofi --encrypt a  | ofi cannot encrypt
          --encrypt=no app             | --encrypt takes no =VALUE
          a : --bind-to core b         | before the first :
          a : -launch-agent ssh b      | before the first :
          """)
  void aWrongOptionIsNamed(String line, String message) {
    assertThatThrownBy(() -> first(line).job.settings())
        .isInstanceOfSatisfying(CommandException.class, e -> assertThat(e.status()).isEqualTo(2))
        .hasMessageContaining(message);
  }
}
