package jmpi.queue.power;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.IntStream;
import jmpi.queue.core.HostRules;
import jmpi.queue.core.HostRules.Mode;
import jmpi.queue.core.HostSpec;
import jmpi.queue.core.PowerRules;
import jmpi.queue.core.Watts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PowerFileTest {
  private final PowerFile file =
      new PowerFile(
          IntStream.rangeClosed(1, 4).mapToObj(n -> new HostSpec("n" + n, 2, false)).toList());
  private final PowerSettings stored =
      file.parse("", PowerFile.text(Path.of("src/test/resources/power-version-1.toml")));

  @Test
  void aFileOfVersion1IsReadWhole() {
    PowerRules rules = stored.rules();
    Watts usual = new Watts(250, 90, 4);

    assertThat(stored.general()).containsOnlyKeys(Setting.GENERAL);
    assertThat(rules).isEqualTo(new PowerRules(rules.hosts(), 1, 2, 7500, 240_000, 2, 90_000));
    assertThat(IntStream.rangeClosed(1, 4).mapToObj(n -> rules.hosts().apply("N" + n)))
        .containsExactly(
            new HostRules("", Mode.ALWAYS_ON, 600_000, true, true, 1, usual),
            new HostRules("", Mode.AUTOMATIC, 600_000, true, true, -1, usual),
            new HostRules("soon", Mode.AUTOMATIC, 30_000, true, true, 0, new Watts(400, 90, 4)),
            new HostRules("soon", Mode.DISABLED, 30_000, true, true, 0, new Watts(400, 90, 4)));
    assertThat(stored.mac("n3")).hasValue("02-00-00-00-00-03");
    assertThat(Ups.at(stored.text(Setting.UPS))).isEqualTo(new Ups("rack", "ups.example", 3494));
  }

  @Test
  void whatIsWrittenReadsTheSame() {
    assertThat(file.parse("", PowerFile.write(stored))).isEqualTo(stored);
    PowerSettings odd = file.parse("", "notice = '''a\\'b \\\\' \"c\"\né \uD83D\uDE00 x'''");
    assertThat(file.parse("", PowerFile.write(odd))).isEqualTo(odd);
  }

  @Test
  void withoutACommandNoHostCanBeSwitchedOff() {
    HostRules rules = file.parse("", "idle-seconds = 0").rules().hosts().apply("n1");
    assertThat(rules.canStop()).isFalse();
    assertThat(PowerSettings.NONE.rules().hosts().apply("n1").idleMillis()).isEqualTo(300_000);
  }

  @Test
  void aWakePacketIsSixOnesAndTheAddressSixteenTimes() {
    assertThat(HexFormat.of().formatHex(WakeOnLan.packet("02:AB:00:00:00:01")))
        .isEqualTo("ff".repeat(6) + "02ab00000001".repeat(16));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          idle-seconds = -1                          | p:1: idle-seconds must be at least 0, not -1
          idle-seconds = "5 min"                     | p:1: idle-seconds must be a number
          ;stage-hosts = 0                           | p:2: stage-hosts must be at least 1
          idle = 5                                   | p:1: unknown key idle
          off = "true"                               | p:1: off must contain {host}
          off = "echo {host}"                        | p:1: n1 could be switched off but not on again
          always-on = "n9"                           | p:1: always-on names n9, which is not one
          disabled = "n[1-"                          | p:1: disabled is not a list
          always-on = "n1";disabled = "n[1-2]"       | p:2: n1 is both disabled and always on
          busy-watts = 5;idle-watts = 9              | p:1: give both busy-watts and idle-watts
          [mac];n1 = "02:00:00:00:00:01"             | p:1: wake packets need broadcast
          [mac];n1 = "02:00"                         | p:2: '02:00' is no MAC address
          broadcast = "cluster"                      | p:1: broadcast must be an IPv4 address
          ups = "rack"                               | p:1: ups must be like myups@localhost
          [[group]];name = "a"                       | p:2: a group needs a name and hosts
          group = [{name = "a", hosts = "n1"}, {name = "b", hosts = "N1"}] | p:1: n1 is in two groups, a and b
          """)
  void aBadValueGetsItsLineAndTheReason(String lines, String message) {
    assertThatThrownBy(() -> file.parse("p", lines.replace(';', '\n')))
        .hasMessageStartingWith(message);
  }
}
