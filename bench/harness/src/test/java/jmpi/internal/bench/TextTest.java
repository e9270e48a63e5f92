package jmpi.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import jmpi.internal.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TextTest {
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void recordedCommandGivesBashItsWordsBack() throws IOException {
    List<String> words =
        List.of("a=1", "", "a b", "a  b", " a ", "it's", "$(x) `y` \\n", "1\n\t2\\'");
    String line = Text.shellWords(words);
    assertThat(Text.oneLine(line)).isEqualTo(line);
    Process bash = new ProcessBuilder("bash", "-c", "printf '%s|' " + line).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo(String.join("|", words) + "|");
  }
}
