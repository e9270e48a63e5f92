package jmpi.launcher.hostfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import jmpi.launcher.spi.LaunchException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostfileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a slots=2;b slots=4 max_slots=8;c      | a*2 b*4<8 c
          a max-slots=3                          | a*3<3
          a:4;b;a:2 ifhn=a-ib                    | a*6 b*1
          a;a;b;A                                | a*3 b*1
          a 4 all.q@a UNDEFINED;b 2 all.q@b 0,1  | a*4 b*2
          a;b                                    | a b
          me@a port=2222;b user=you slots=1      | me@a:2222 you@b*1
          me@corp.org@a:2222 slots=2             | me@corp.org@a:2222*2
          fd00::1 slots=2;[fd00::2]:3;me@[::1]   | fd00::1*2 fd00::2*3 me@::1*1
          fe80::1%eth0;fd00:: 2                  | fe80::1%eth0 fd00::*2
          a  SLOTS = 2 # rack 1;;// spare;b : 3  | a*2 b*3
          a:1;b:1;^a                             | b*1
          """)
  void readsEachFormat(String lines, String expected) {
    assertThat(describe(Hostfile.parse(lines.replace(';', '\n'), "f"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          a slots=two           | slots must be a whole number
          a slots=2,5           | not '2,5'
          a slots=-1            | not '-1'
          a slots=99999999999   | from 0 to 1000000
          a slots=4 max_slots=2 | max_slots=2 is less than slots=4
          a slots=1 slots=2     | given twice
          a port=70000          | port must be
          a slot=2              | unexpected 'slot=2'
          a b                   | one host a line
          a:                    | not ''
          -oProxyCommand=x      | not a host name
          -l@a                  | not a user name
          $(uname)              | not a host name
          1:2:3                 | not a host name
          """)
  void namesTheFileAndLineOfAMistake(String line, String cause) {
    assertThatThrownBy(() -> Hostfile.parse("# hosts\r\nok\r\n" + line, "my hosts"))
        .isInstanceOfSatisfying(LaunchException.class, e -> assertThat(e.status()).isEqualTo(2))
        .hasMessageStartingWith("my hosts:3: ")
        .hasMessageContaining(cause);
  }

  @Test
  void readsAFileHoweverItWasSaved() throws IOException {
    String text = "a\tslots=2 # Büro\r\n\r\nb:3";
    for (byte[] bytes :
        List.of(
            ("\uFEFF" + text).getBytes(UTF_8),
            ("\uFEFF" + text).getBytes(UTF_16LE),
            text.getBytes(UTF_16),
            text.getBytes(ISO_8859_1),
            text.replace("\r\n", "\r").replace('\t', '\u00A0').getBytes(UTF_8))) {
      assertThat(describe(Hostfile.read(Files.write(folder.resolve("f"), bytes))))
          .isEqualTo("a*2 b*3");
    }
  }

  @Test
  void refusesMissingEmptyAndHugeFiles() throws IOException {
    Path file = folder.resolve("f");
    assertThatThrownBy(() -> Hostfile.read(file)).hasMessageContaining(file + ": no such file");
    assertThatThrownBy(() -> Hostfile.read(folder)).hasMessageContaining("cannot read");
    Files.writeString(file, "# none\n");
    assertThatThrownBy(() -> Hostfile.read(file)).hasMessageContaining("names no host");
    Files.write(file, new byte[17 << 20]);
    assertThatThrownBy(() -> Hostfile.read(file)).hasMessageContaining("16 MiB");
  }

  @Test
  void aListCountsEachMentionAsASlot() {
    assertThat(describe(Hostfile.ofList("a,b:2, a,[::1]:3,"))).isEqualTo("a*2 b*2 ::1*3");
  }

  @Test
  void anyTextGivesSafeHostsOrAOneLineMessage() {
    String[] parts =
        "a|b.c|-|_|@|:|::|[|]|%|=|^|#|//|\n|\r| |\t|slots=|max_slots=|port=|user=|0|7|99999999999|,|$|'|\\|\0|é|\u2028|\u2003|\u0663"
            .split("\\|", -1);
    Random random = new Random(3);
    int accepted = 0;
    for (int round = 0; round < 10_000; round++) {
      String text =
          random
              .ints(random.nextInt(9), 0, parts.length)
              .mapToObj(i -> parts[i])
              .collect(Collectors.joining());
      try {
        for (HostEntry host : Hostfile.parse(text, "f")) {
          assertThat(host.name()).as(text).matches("[\\w:][\\w.:%-]*");
          assertThat(host.slots().orElse(0)).isBetween(0, HostLine.MAX_SLOTS);
        }
        accepted++;
      } catch (LaunchException refusal) {
        assertThat(refusal.getMessage()).as(text).matches("(f:\\d+: |hostfile f )[^\r\n]+");
      }
    }
    assertThat(accepted).isGreaterThan(200);
  }

  private static String describe(List<HostEntry> hosts) {
    return hosts.stream()
        .map(
            host ->
                (host.user() == null ? "" : host.user() + "@")
                    + host.name()
                    + (host.port() == 0 ? "" : ":" + host.port())
                    + (host.slots().isEmpty() ? "" : "*" + host.slots().getAsInt())
                    + (host.maxSlots().isEmpty() ? "" : "<" + host.maxSlots().getAsInt()))
        .collect(Collectors.joining(" "));
  }
}
