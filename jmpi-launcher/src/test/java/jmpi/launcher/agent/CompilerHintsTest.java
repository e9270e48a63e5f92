package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
  private static final String WAITS_FOR_CODE = "-XX:-BackgroundCompilation";

  /** The JVM silently ignores a hint for a method that has been renamed. */
  @Test
  void everyHintNamesAMethod() throws ClassNotFoundException, IOException {
    String hints = Files.readString(Path.of("src/main/lib/compiler-hints.txt"));
    List<MatchResult> named =
        Pattern.compile(" ([\\w.]+)::(\\S+)").matcher(hints).results().toList();
    assertThat(named).isNotEmpty();
    for (MatchResult hint : named) {
      Method[] methods = Class.forName(hint.group(1)).getDeclaredMethods();
      if (!hint.group(2).equals("*")) {
        assertThat(methods).extracting(Method::getName).contains(hint.group(2));
      }
    }
  }

  @Test
  void thereAreAtMostTenHints() throws IOException {
    assertThat(Files.readAllLines(Path.of("src/main/lib/compiler-hints.txt")))
        .filteredOn(line -> !line.isBlank() && !line.startsWith("#"))
        .hasSizeBetween(1, 10 - CompilerHints.PATIENT_PACKAGES.size());
  }

  @Test
  void everyPatientPackageExists() {
    for (String name : CompilerHints.PATIENT_PACKAGES) {
      assertThat(getClass().getClassLoader().getResource(name.replace('.', '/')))
          .as(name)
          .isNotNull();
    }
  }

  @Test
  void ranksWaitForTheirCodeOnlyWhereJvmsTakeTurns() {
    assertThat(CompilerHints.options(new JvmShare(1, 8, 2, Long.MAX_VALUE), ""))
        .contains(WAITS_FOR_CODE);
    assertThat(CompilerHints.options(new JvmShare(1, 3, 2, Long.MAX_VALUE), ""))
        .doesNotContain(WAITS_FOR_CODE);
    assertThat(CompilerHints.options(new JvmShare(8, 8, 2, Long.MAX_VALUE), ""))
        .doesNotContain(WAITS_FOR_CODE);
  }

  @Test
  void usersOwnCompilerOptionsAreLeftInCharge() {
    for (String given : List.of("-XX:+BackgroundCompilation", "-XX:TieredStopAtLevel=1")) {
      assertThat(CompilerHints.options(new JvmShare(1, 8, 2, Long.MAX_VALUE), given))
          .doesNotContain(WAITS_FOR_CODE);
    }
  }
}
