package jmpi.launcher.program;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandTest {
  @TempDir Path folder;

  private JavaCommand parse(String line) {
    return JavaCommand.parse(List.of(line.split(" ", -1)), new WorkingFolder(folder, true));
  }

  @ParameterizedTest
  @CsvSource({
    "-cp a -ea Main -cp b,                 -ea,            a, Main,       -cp b",
    "--add-opens x/y=Z --class-path=a Main, --add-opens x/y=Z, a, Main,",
    "-classpath b -Djava.class.path=a Main,               , a, Main,",
    "-jar -Xmx1g a.jar x,                  -Xmx1g,          , -jar a.jar, x",
    "-p mods -m app/Main x,                -p mods,         , -m app/Main, x",
    "-version,                             -version,        ,,"
  })
  void aCommandIsTakenApartAsJavaWould(
      String line, String options, String classPath, String main, String arguments) {
    JavaCommand command = parse(line);

    assertThat(String.join(" ", command.options())).isEqualTo(Objects.toString(options, ""));
    assertThat(command.classPath().orElse(null)).isEqualTo(classPath);
    assertThat(String.join(" ", command.main())).isEqualTo(Objects.toString(main, ""));
    assertThat(String.join(" ", command.arguments())).isEqualTo(Objects.toString(arguments, ""));
  }

  @Test
  void anArgumentFileMayHaveCommentsQuotesAndWindowsHabits() throws IOException {
    Files.writeString(
        folder.resolve("words"),
        "\uFEFF# it's a comment\r\n-Da=\"b c\"\t-Dd='$1'\r\n\r\n-cp \"x\\\\y:\\\r\n   z\" Main\r\n");

    JavaCommand command = parse("@words @kept");

    assertThat(command.options()).containsExactly("-Da=b c", "-Dd=$1");
    assertThat(command.classPath()).hasValue("x\\y:z");
    assertThat(command.arguments()).containsExactly("@kept");
  }
}
