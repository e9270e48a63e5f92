package jmpi.launcher.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TerminalTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Terminal terminal =
      new Terminal(out, new ByteArrayOutputStream(), OutputRules.PLAIN);

  @Test
  void oneRanksBytesPassUnchangedHoweverTheyAreCut() {
    Random random = new Random(1);
    byte[] bytes = new byte[100_000];
    random.nextBytes(bytes);

    for (int at = 0, end; at < bytes.length; at = end) {
      end = Math.min(bytes.length, at + random.nextInt(700));
      terminal.print(0, false, Arrays.copyOfRange(bytes, at, end));
    }
    terminal.finish();

    assertThat(out.toByteArray()).isEqualTo(bytes);
  }

  @Test
  void unfinishedLastLinesOfTwoRanksStayApart() {
    terminal.print(0, false, "zero".getBytes(UTF_8));
    terminal.print(1, false, "one\nmore".getBytes(UTF_8));
    terminal.finish();

    assertThat(out.toString(UTF_8)).isEqualTo("one\nzero\nmore");
  }

  @Test
  void anEndlessLineIsNotKeptInMemory() {
    terminal.print(1, false, new byte[LineMerger.MAX_LINE_BYTES + 1]);

    assertThat(out.size()).isEqualTo(LineMerger.MAX_LINE_BYTES + 1);
  }
}
