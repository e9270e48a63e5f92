package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowsTest {
  @Test
  void aVariableIsNotSetTwiceInDifferentCases() {
    Map<String, String> environment = new HashMap<>(Map.of("Path", "C:\\bin", "Temp", "C:\\t"));
    Windows.respell(environment, List.of("PATH", "CLASSPATH"));
    assertThat(environment).isEqualTo(Map.of("PATH", "C:\\bin", "Temp", "C:\\t"));
  }

  @Test
  void argumentsAreQuotedAsTheCRuntimeReadsThem() {
    assertThat(Windows.quote("*.dat")).isEqualTo("\"*.dat\"");
    assertThat(Windows.quote("")).isEqualTo("\"\"");
    assertThat(Windows.quote("{\"a\": 1}")).isEqualTo("\"{\\\"a\\\": 1}\"");
    assertThat(Windows.quote("C:\\my files\\")).isEqualTo("\"C:\\my files\\\\\"");
    assertThat(Windows.quote("a\\\"b")).isEqualTo("\"a\\\\\\\"b\"");
  }
}
