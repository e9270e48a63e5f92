package jmpi.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jmpi.internal.control.SizeRules;
import jmpi.launcher.hosts.Cluster;
import jmpi.launcher.hosts.HostOptions;
import jmpi.launcher.hosts.HostPool;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts have names of one letter, so that "aab" is the hosts of three ranks. */
class ResizePlanTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # now | the hostfile    | min | max | preferred | factor | ranks kept + new hosts
          aa    | a:2;b:2         | 0   | 0   | 0         | 0      | 01+bb
          aa    | a:2;b:4         | 0   | 3   | 0         | 0      | 01+b
          aa    | a:2;b:4         | 0   | 6   | 3         | 0      | 01+b
          aa    | a:2;b:5         | 0   | 0   | 0         | 2      | 01+bb
          aabb  | b:2             | 0   | 0   | 0         | 0      | 23+
          aabb  | a:1;b:2         | 0   | 0   | 0         | 0      | 023+
          aabb  | a:1;b:2         | 0   | 0   | 0         | 2      | 02+
          aabb  | b:2;c:8         | 0   | 4   | 0         | 0      | 23+cc
          aabb  | b:1             | 3   | 0   | 0         | 0      | 012+
          aa    | c:1             | 2   | 0   | 0         | 0      | 0+c
          aab   | b:1;a:2         | 0   | 0   | 0         | 0      | 012+
          """)
  void aJobFollowsItsHostsWithinItsRules(
      String now, String hostfile, int min, int max, int preferred, int factor, String expected)
      throws IOException {
    SizeRules sizes = SizeRules.of(min, max, preferred, factor);

    assertThat(text(ResizePlan.toHosts(seats(now), sizes, pool(hostfile).capacity())))
        .isEqualTo(expected);
  }

  @Test
  void aGrowTakesFreeSlotsAsTheMappingSays() throws IOException {
    assertThat(grow(pool("a:2;b:2;c:2"), "a", 4)).isEqualTo("0+abb");
    assertThat(grow(pool("a:2;b:2;c:2", "--map-by", "node"), "a", 4)).isEqualTo("0+abc");
    assertThat(grow(pool("a:2;b:2;c:2", "--ppn", "1"), "a", 3)).isEqualTo("0+bc");
    assertThat(grow(pool("a:1;b:1", "--oversubscribe"), "a", 4)).isEqualTo("0+abb");
    assertThatThrownBy(() -> grow(pool("a:2;b:1"), "aa", 4))
        .hasMessageContainingAll("4 ranks", "only 3 slots");
  }

  @Test
  void aHostThatHasFailedIsUsedOnlyWhenTheOthersAreFull() throws IOException {
    HostPool pool = pool("a:1;b:1;c:1");
    pool.shun(seats("b").getFirst());

    assertThat(grow(pool, "a", 2)).isEqualTo("0+c");
    assertThat(grow(pool, "a", 3)).isEqualTo("0+bc");
  }

  @Test
  void aGrowReadsTheHostfileAgainUnlessItIsBad() throws IOException {
    HostPool pool = pool("a:1;b:1");

    write("a:1;c:1");
    assertThat(grow(pool, "a", 2)).isEqualTo("0+c");
    write("a:1;c slots=");
    assertThat(grow(pool, "a", 2)).isEqualTo("0+b");
  }

  private static String grow(HostPool pool, String now, int size) {
    Map<Host, Integer> busy = new HashMap<>();
    seats(now).forEach(host -> busy.merge(host, 1, Integer::sum));
    return text(ResizePlan.toSize(now.length(), size, pool::freshCapacity, busy));
  }

  private HostPool pool(String hostfile, String... flags) throws IOException {
    List<String> words = new ArrayList<>(List.of(flags));
    // With a launch agent, no name is looked up.
    words.addAll(List.of("--launch-agent", "false", "--hostfile", write(hostfile).toString()));
    HostOptions options = new HostOptions(CommandLine.parse(words, Map.of()).programs().getFirst());
    return new HostPool(
        Cluster.of(List.of(options), Map.of(), Duration.ofSeconds(1), new Waits(_ -> {})));
  }

  private Path write(String hostfile) throws IOException {
    return Files.writeString(folder.resolve("hosts"), hostfile.replace(';', '\n'));
  }

  private static List<Host> seats(String names) {
    return names
        .chars()
        .mapToObj(name -> new Host(Character.toString(name), null, 0, false))
        .toList();
  }

  private static String text(ResizePlan plan) {
    return plan.kept().stream().map(String::valueOf).collect(Collectors.joining())
        + plan.added().stream().map(Host::name).collect(Collectors.joining("", "+", ""));
  }
}
