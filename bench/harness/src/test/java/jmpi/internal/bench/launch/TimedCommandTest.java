package jmpi.internal.bench.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class TimedCommandTest {
  private static Invocation.Outcome time(String script, String pattern, String expected) {
    List<String> words = List.of("sh", "-c", script);
    return new TimedCommand(
            words,
            Optional.ofNullable(pattern).map(TimedCommand::secondsRegex),
            Optional.ofNullable(expected).map(TimedCommand::regex))
        .time(new Invocation(words, Duration.ofSeconds(60)), _ -> {})
        .outcome();
  }

  @Test
  void lastMatchOfThePatternIsTheTime() {
    assertThat(time("echo t=9; printf t=0.25D+01", "t=(\\S+)", null).seconds()).isEqualTo(2.5);
  }

  @Test
  void withoutAPatternTheWallClockCounts() {
    assertThat(time("sleep 0.1", null, null).seconds()).isGreaterThanOrEqualTo(0.1);
  }

  @Test
  void runFailsWithItsReason() {
    assertThat(time("echo t=1; echo broken >&2; exit 3", "t=(.*)", null).failure())
        .isEqualTo("exit status 3: broken");
    assertThat(time("echo other", "t=(.*)", null).failure()).contains("no line", "t=(.*)");
    assertThat(time("echo t=NaN", "t=(.*)", null).failure()).contains("'NaN', which is no time");
    assertThat(time("echo FAILED", null, "PASSED").failure()).contains("matches 'PASSED'");
  }

  @Test
  void timeLimitEndsTheCommandAndItsChildren() throws Exception {
    List<ProcessHandle> children = new ArrayList<>();
    Invocation.Outcome outcome =
        new Invocation(List.of("sh", "-c", "sleep 100 & echo $!; wait"), Duration.ofSeconds(1))
            .run(pid -> ProcessHandle.of(Long.parseLong(pid)).ifPresent(children::add), _ -> {});
    assertThat(outcome.failure()).isEqualTo("no end within 1 s");
    for (ProcessHandle child : children) {
      // A child that nobody has reaped yet is still listed, but no longer has a command.
      for (int wait = 0; wait < 300 && child.info().command().isPresent(); wait++) {
        TimeUnit.MILLISECONDS.sleep(100);
      }
      assertThat(child.info().command()).isEmpty();
    }
  }
}
