package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class CompilerHintsTest {
  /** The JVM silently ignores a hint for a method that has been renamed. */
  @Test
  void everyHintNamesAMethod() throws ClassNotFoundException {
    for (String hint : CompilerHints.COMPILED_ONCE) {
      String[] parts = hint.split("::", 2);
      assertThat(Class.forName(parts[0]).getDeclaredMethods())
          .extracting(Method::getName)
          .contains(parts[1]);
    }
  }
}
