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
import jmpi.launcher.options.CommandLine;
import jmpi.launcher.options.Option;
import jmpi.launcher.options.Options;
import jmpi.launcher.spi.Host;
import jmpi.launcher.spi.LaunchException;
import jmpi.launcher.spi.Placement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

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
    assertThatThrownBy(() -> place(null, "-N 0")).hasMessageContaining("-ppn");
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
    for (Options given : CommandLine.parse(words).programs()) {
      programs.add(new HostOptions(given));
      Integer count = given.integer(Option.RANKS);
      ranks.add(count == null ? OptionalInt.empty() : OptionalInt.of(count));
    }
    try (Cluster cluster = Cluster.of(programs, environment, Duration.ofSeconds(1))) {
      return cluster.preview(ranks, notices::add);
    }
  }
}
