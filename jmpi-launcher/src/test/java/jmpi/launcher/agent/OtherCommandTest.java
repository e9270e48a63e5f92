package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OtherCommandTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A=1 java -cp c Main -cp d              | A=1 java -cp J:c Main -cp d
          /bin/java --add-modules m -classpath c | /bin/java --add-modules m -classpath J:c
          java -ea --class-path=c Main           | java -ea --class-path=J:c Main
          java --enable-preview Main -cp d       | java --enable-preview Main -cp d
          -cp c java -cp                         | -cp c java -cp
          """)
  void onlyJavasOwnClassPathGetsTheLibraries(String given, String expected) {
    assertThat(OtherCommand.withLibraries(List.of(given.split(" ", -1)), "J"))
        .containsExactly(expected.replace(":", File.pathSeparator).split(" ", -1));
  }
}
