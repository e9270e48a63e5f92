package jmpi.launcher.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import jmpi.launcher.binding.Level;
import jmpi.launcher.binding.Mapping;
import jmpi.launcher.binding.Ranking;
import jmpi.launcher.hostfile.HostEntry;
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;
import jmpi.launcher.spi.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
  @TempDir Path folder;
  private final List<String> notices = new ArrayList<>();
  private Map<String, String> environment = Map.of();

  @ParameterizedTest
  @CsvFileSource(resources = "open-mpi-placements.txt", delimiter = '|')
  void placesRanksAsOpenMpiDoes(String hostfile, String flags, String expected) throws IOException {
    if (expected.equals("refused")) {
      assertThatThrownBy(() -> hosts(hostfile, flags)).isInstanceOf(LaunchException.class);
    } else {
      assertThat(hosts(hostfile, flags)).isEqualTo(expected);
    }
  }

  @Test
  void theProgramsOfAnAppFileShareTheCommandLinesHostsUnlessTheyNameTheirOwn() throws IOException {
    String app = write("app", "-np 1 -H c x;-np 1 y;-np 2 z");
    assertThat(hosts(null, "-H a:2,b --app " + app)).isEqualTo("caab");
    assertThat(hosts("a:2;b:1", "--app " + app)).isEqualTo("caab");
  }

  /** The values are Open MPI 4.1.4's or 5.0's, MPICH 4.0's for its options, and mpjrun's rule. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a:2;b:3;c:1 | --map-by node --rank-by slot           | aabbbc
          a:2;b:3;c:1 | --map-by slot --rank-by node           | abcabb
          a:2;b:3;c:1 | -np 3 --rank-by node : -np 3           | ababcb
          a:2;b:3;c:1 | -np 7 --map-by :OVERSUBSCRIBE          | aaabbbc
          a:2;b:3;c:1 | -np 8 --map-by node:span,oversubscribe | abcabcab
          a:8;b:8     | --map-by slot:PE=2                     | aaaabbbb
          a:8;b:8     | -np 6 --cpus-per-proc 2                | aaaabb
          a:2;b:2     | -np 4 --map-by slot:PE=2               | aabb
          b;a;b;c     | --map-by seq                           | babc
          a:2;b:2     | -H b,a,b --mca rmaps seq -np 1 : -np 2 | bab
          localhost:2;b:1 | --nolocal                          | b
                      | -hosts a:2,b -n 5                      | aabaa
                      | -hosts a:2,b -ppn 2                    | aabb
                      | -hosts a:2,b -ppn 2 -n 7               | aabbaab
                      | -hosts a,b -ppn 2 -n 2 : -n 2          | aabb
          a;b;c       | -dev niodev -np 7                      | aaabbcc
          a:1;b:1     | -dev hybdev -np 4                      | aabb
          """)
  void ranksGoWhereTheOptionsOwnLauncherPutsThem(String hostfile, String flags, String expected)
      throws IOException {
    assertThat(hosts(hostfile, flags)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "socket:span, '', 6, aabbaa",
    "socket:span, slot, 6, aaaabb",
    "socket, span, 8, aabbaabb",
    "ppr:2:socket, socket:span, 7, aabbaab",
    "slot:PE=2, '', 6, aaaabb" // Hosts with cores to spare, on which a slot is a rank.
  })
  void hostsOfTwoSocketsAndEightCoresAreAskedForThem(
      String mapBy, String rankBy, int ranks, String expected) {
    HostList list = new HostList("hosts", List.of(HostEntry.of("a", 4), HostEntry.of("b", 4)));
    Mapping mapping = Mapping.parse(mapBy);
    Planner planner =
        new Planner(
            entry -> new Host(entry.name(), null, 0, false),
            (level, _) -> _ -> level == Level.SOCKET ? 2 : 8,
            Planner.Excess.REFUSED,
            notices::add);
    Ranking ranking = Ranking.parse(rankBy, mapping);

    assertThat(
            planner.place(
                List.of(new Planner.Demand(list, mapping, ranking, "", OptionalInt.of(ranks)))))
        .extracting(rank -> rank.host().name())
        .containsExactly(expected.split("(?<=.)(?=.)", -1));
  }

  @Test
  void wrappingIsMentionedAndStopsAtMaxSlots() throws IOException {
    assertThat(hosts("a slots=1 max_slots=2;b:1", "--wrap-hosts -np 6")).isEqualTo("ababbb");
    assertThat(notices).singleElement().asString().contains("6 ranks for 2");
    assertThatThrownBy(() -> hosts("a slots=1 max_slots=2;b:0", "--wrap-hosts -np 3"))
        .hasMessageContaining("no room for 3 ranks");
  }

  @Test
  void aRankfileGivesEachRankItsHostWithTheHostfilesLogin() throws IOException {
    String file = write("ranks", "# by hand;rank 1=+n0 slot=1;Rank 0 = c slot = 0 : 0-1;rank 2=b");
    assertThat(place("a;me@b", "-rf " + file))
        .extracting(Placement::host)
        .containsExactly(
            new Host("c", null, 0, false),
            new Host("a", null, 0, false),
            new Host("b", "me", 0, false));
    assertThat(hosts("a", "-np 1 --map-by rankfile:file=" + file + " : -np 1")).isEqualTo("ca");
    assertThatThrownBy(() -> hosts("a", "-np 4 -rf " + file))
        .hasMessageContainingAll("4 ranks", "only 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rank 0=a slot=0;rank 0=a slot=1 | ranks:2: rank 0 comes twice
          rank 0=a slot=0;rank 2=a slot=1 | no line for rank 1
          ;                               | no line for rank 0
          rank 0=a slot=3-1               | ranks:1: '3-1' is not a list of cores
          rank 0=+n1 slot=0               | ranks:1: there is no host +n1
          rank 0=-oProxy slot=0           | ranks:1: '-oProxy' is not a host
          a slots=2                       | ranks:1: expected a line such as
          """)
  void aWrongRankfileIsNamedWithItsLine(String lines, String message) {
    assertThatThrownBy(() -> hosts("a", "-rf " + write("ranks", lines)))
        .hasMessageContaining(message);
  }

  @Test
  void tooManyRanksIsAnErrorWithBothNumbers() {
    assertThatThrownBy(() -> hosts("a slots=2;b slots=3", "-np 4 : -np 3"))
        .hasMessageContainingAll("7 ranks", "hosts", "only 5 slots", "--oversubscribe");
  }

  @Test
  void maxSlotsHoldsEvenWhenOversubscribed() throws IOException {
    String file = "a slots=1 max_slots=2;b slots=1 max_slots=4";
    assertThat(hosts(file, "-np 6 --oversubscribe")).isEqualTo("aabbbb");
    assertThat(hosts(file, "-np 6 --oversubscribe --map-by node")).isEqualTo("ababbb");
    assertThatThrownBy(() -> hosts(file, "-np 7 --oversubscribe"))
        .hasMessageContainingAll("7 ranks", "max_slots for only 6");
  }

  @Test
  void withNoHostsAnyNumberOfRanksRunsHere() throws IOException {
    assertThat(place(null, "-np 300")).hasSize(300).allMatch(p -> p.host().equals(Host.LOCAL));
    assertThat(place(null, "-N 3")).hasSize(3);
    assertThat(place(null, "")).hasSizeBetween(1, Runtime.getRuntime().availableProcessors());
    assertThatThrownBy(() -> place(null, "-np 2000000")).hasMessageContaining("limit of 1000000");
  }

  @Test
  void aDryRunSaysWhenItGuessesTheCoresOfAHost() throws IOException {
    assertThat(hosts("a;b", "-N 3")).isEqualTo("aaabbb");
    assertThat(notices).isEmpty();
    assertThat(hosts("a;b", "-np 4")).isEqualTo("aabb");
    assertThat(notices).singleElement().asString().contains("supposes 2");
  }

  @Test
  void aUserOrAPortMakesEvenThisMachineRemote() throws IOException {
    assertThat(place("localhost:1;me@localhost:1;localhost port=2222", ""))
        .extracting(Placement::host)
        .containsExactly(
            Host.LOCAL,
            new Host("localhost", "me", 0, false),
            new Host("localhost", null, 2222, false));
  }

  @Test
  void hostsPickedFromAFileKeepItsLogins() throws IOException {
    assertThat(place("a;me@b port=2222", "-host b").getFirst().host())
        .isEqualTo(new Host("b", "me", 2222, false));
  }

  @Test
  void wrongMappingsAndBindingsAreNamed() {
    assertThatThrownBy(() -> place(null, "--map-by rack")).hasMessageContaining("--map-by rack");
    assertThatThrownBy(() -> place(null, "--map-by ppr:0:node")).hasMessageContaining("'0'");
    assertThatThrownBy(() -> place(null, "--bind-to cpu")).hasMessageContaining("--bind-to cpu");
    assertThatThrownBy(() -> place(null, "-N 0")).hasMessageContaining("-N must");
  }

  @Test
  void slurmGivesHostsAndSlotsAndOnlyABatchScriptsNodeIsLocal() throws IOException {
    environment =
        Map.of(
            "SLURM_JOB_ID", "7",
            "SLURM_JOB_NODELIST", "n[08-10],x",
            "SLURM_TASKS_PER_NODE", "2(x3),1",
            "SLURMD_NODENAME", "n08");
    assertThat(hosts(null, "")).isEqualTo("n08n08n09n09n10n10x");
    assertThat(place(null, "-N 1"))
        .extracting(p -> p.host().local())
        .containsExactly(true, false, false, false);
    assertThat(hosts("n10.example.org;x", "")).isEqualTo("n10n10x");
    assertThatThrownBy(() -> hosts(null, "-np 8")).hasMessageContainingAll("Slurm", "7 slots");
    assertThatThrownBy(() -> hosts(null, "-host y")).hasMessageContaining("not in the Slurm");
  }

  @Test
  void underPbsALineIsASlotEvenIfNoNameComesTwice() throws IOException {
    Path file = Files.writeString(folder.resolve("aux"), "a.hpc.example.org\nb.hpc.example.org\n");
    environment = Map.of("PBS_JOBID", "41.server", "PBS_NODEFILE", file.toString());
    assertThat(place(null, "")).extracting(p -> p.host().local()).containsExactly(true, false);
    assertThatThrownBy(() -> hosts(null, "-np 3")).hasMessageContainingAll("PBS", "2 slots");
  }

  @Test
  void gridEngineAddsUpTheQueuesOfAHost() throws IOException {
    String lines = "a 2 all.q@a UNDEFINED\nb 1 all.q@b 0,0:0,1\na 1 long.q@a <NULL>\n";
    Path file = Files.writeString(folder.resolve("pe_hostfile"), lines);
    environment = Map.of("JOB_ID", "9", "PE_HOSTFILE", file.toString());
    assertThat(hosts(null, "")).isEqualTo("aaab");
  }

  @Test
  void kubeflowsHostfileIsUsedUnlessAFlagNamesHosts() throws IOException {
    Path file = Files.writeString(folder.resolve("provided"), "a\nb\n");
    environment =
        Map.of(
            "OMPI_MCA_orte_default_hostfile",
            file.toString(),
            "OMPI_MCA_orte_set_default_slots",
            "2");
    assertThat(hosts(null, "")).isEqualTo("aabb");
    assertThat(hosts(null, "-host c")).isEqualTo("c");
  }

  private String write(String name, String lines) throws IOException {
    return Files.writeString(folder.resolve(name), lines.replace(';', '\n')).toString();
  }

  private String hosts(String hostfile, String flags) throws IOException {
    return place(hostfile, flags).stream().map(p -> p.host().name()).collect(Collectors.joining());
  }

  private List<Placement> place(String hostfile, String flags) throws IOException {
    List<HostOptions> programs = new ArrayList<>();
    List<OptionalInt> ranks = new ArrayList<>();
    List<String> words = new ArrayList<>();
    if (hostfile != null) {
      words.addAll(List.of("--hostfile", write("hosts", hostfile)));
    }
    if (flags != null && !flags.isEmpty()) {
      words.addAll(List.of(flags.split(" ", -1)));
    }
    for (Options given : CommandLine.parse(words, Map.of()).programs()) {
      programs.add(new HostOptions(given));
      Integer count = given.integer(Option.RANKS);
      ranks.add(count == null ? OptionalInt.empty() : OptionalInt.of(count));
    }
    try (Cluster cluster =
        Cluster.of(programs, environment, Duration.ofSeconds(1), new Waits(notices::add))) {
      return cluster.preview(ranks, notices::add);
    }
  }
}
