package jmpi.launcher.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeadingArgumentsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MPI.Init(a); use(a[0]);                                 | 1 | true
          if (a.length < 2) return; MPI.Init(a); use(a[1], a[0]); | 2 | true
          MPI.Init(a); use(a[0]);                                 | 0 | false
          MPI.Init(a); use(a[0]);                                 | 2 | false
          MPI.Init(a); use(a[0], a[3]);                           | 1 | false
          a = MPI.Init(a); use(a[0]);                             | 1 | false
          use(MPI.Init(a)[0], a[0]);                              | 1 | false
          MPI.Init(a); use(a[0], a[a.length - 1]);                | 1 | false
          MPI.Init(a); use(a[0]); use(a);                         | 1 | false
          """)
  void onlyAMainThatReadsExactlyItsOwnArgumentsIsTakenForMpiJavas(
      String body, int arguments, boolean expected, @TempDir Path folder) throws IOException {
    String source =
        """
        package mpi;
        class MPI { static String[] Init(String[] a) { return a; } }
        class Main {
          static void use(String... words) {}
          public static void main(String[] a) { %s }
        }
        """
            .formatted(body);
    Path file = Files.writeString(folder.resolve("Main.java"), source);
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString());
    byte[] main = Files.readAllBytes(folder.resolve("Main.class"));

    try (ClassPath none = new ClassPath(List.of())) {
      assertThat(LeadingArguments.areUnwanted(none, main, arguments)).isEqualTo(expected);
    }
  }

  @Test
  void argumentsTypedForADeviceAreLeftOut() {
    assertThat(LeadingArguments.withoutTyped(List.of("0", "0", "native", "x")))
        .containsExactly("x");
    assertThat(LeadingArguments.withoutTyped(List.of("500", "100", "native"))).hasSize(3);
  }
}
