package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
  private static final String WAITS_FOR_CODE = "-XX:-BackgroundCompilation";

  /** The JVM silently ignores a hint for a method that has been renamed. */
  @Test
  void everyHintNamesAMethod() throws ClassNotFoundException {
    List<String> hints = new ArrayList<>(CompilerHints.COMPILED_ONCE);
    hints.addAll(CompilerHints.ENTRANCES);
    for (String hint : hints) {
      String[] parts = hint.split("::", 2);
      Method[] methods = Class.forName(parts[0]).getDeclaredMethods();
      if (!parts[1].equals("*")) {
        assertThat(methods).extracting(Method::getName).contains(parts[1]);
      }
    }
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
    assertThat(CompilerHints.options(new JvmShare(1, 8, 2), "")).contains(WAITS_FOR_CODE);
    assertThat(CompilerHints.options(new JvmShare(1, 3, 2), "")).doesNotContain(WAITS_FOR_CODE);
    assertThat(CompilerHints.options(new JvmShare(8, 8, 2), "")).doesNotContain(WAITS_FOR_CODE);
  }

  @Test
  void usersOwnCompilerOptionsAreLeftInCharge() {
    for (String given : List.of("-XX:+BackgroundCompilation", "-XX:TieredStopAtLevel=1")) {
      assertThat(CompilerHints.options(new JvmShare(1, 8, 2), given))
          .doesNotContain(WAITS_FOR_CODE);
    }
  }
}
