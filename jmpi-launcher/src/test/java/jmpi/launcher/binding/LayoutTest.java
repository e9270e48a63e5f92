package jmpi.launcher.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
  private static final String IN_ORDER = "two-sockets-four-numa.txt";
  private static final String INTERLEAVED = "two-sockets-interleaved.txt";

  /** The values are what mpirun of Open MPI 4.1.4 gave for a topology of this shape. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                            | core     | 0-1 2-3
                            | core     | 0-1 4-5 8-9 12-13 2-3
                            | socket   | 0-7 0-7 8-15
                            | numa     | 0-3 4-7 8-11 12-15 0-3
                            | hwthread | 0 4 8
          core              |          | 0-1 2-3 4-5 6-7 8-9
          socket            |          | 0-7 8-15 0-7 8-15 0-7
          numa              |          | 0-3 4-7 8-11 12-15 0-3
          hwthread          |          | 0 1 2
          socket            | core     | 0-1 8-9 2-3 10-11 4-5
          numa              | core     | 0-1 4-5 8-9 12-13 2-3
          core              | socket   | 0-7 0-7 0-7 0-7 8-15
          slot              | core     | 0-1 2-3 4-5 6-7 8-9
          slot              | socket   | 0-7 8-15 0-7
          node              | numa     | 0-3 4-7 8-11
          ppr:2:socket      | core     | 0-1 2-3 8-9 10-11
          ppr:3:node        | core     | 0-1 2-3 4-5
          socket:PE=2       |          | 0-3 8-11 4-7
          slot:PE=2         |          | 0-3 4-7 8-11
          ppr:1:socket:PE=3 |          | 0-5 8-13
          """)
  void bindsAsOpenMpiDoes(String mapBy, String bindTo, String expected) throws IOException {
    int ranks = expected.split(" ", -1).length;
    assertThat(cpus(files(IN_ORDER, "0-15"), mapBy, bindTo, ranks)).isEqualTo(expected);
  }

  /** The values are Open MPI 4.1.4's, and for fill, span and pe-list Open MPI 5.0's. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ppr:2:socket              | core        | core    | 0-1 2-3 8-9 10-11
          ppr:2:socket              | socket      | core    | 0-1 8-9 2-3 10-11
          ppr:2:package             | span        | core    | 0-1 8-9 2-3 10-11
          socket                    | slot        | core    | 0-1 8-9 2-3 10-11
          socket                    | core        | core    | 0-1 2-3 8-9 10-11
          socket                    | socket:fill | core    | 0-1 2-3 8-9 10-11
          package                   | fill        | core    | 0-1 2-3 8-9 10-11
          core                      | socket      | core    | 0-1 8-9 2-3 10-11 4-5 6-7
          core                      | numa        | core    | 0-1 4-5 8-9 2-3 6-7
          numa                      | core        | core    | 0-1 2-3 4-5 8-9 12-13
          numa                      | socket      | core    | 0-1 8-9 4-5 12-13 2-3
          l3cache                   |             | core    | 0-1 4-5 8-9 12-13 2-3
          L3                        |             | l3cache | 0-3 4-7 8-11 12-15 0-3
          l2cache                   |             | l3cache | 0-3 0-3 4-7 4-7 8-11
          socket:PE=2,oversubscribe |             |         | 0-3 8-11 4-7 12-15
          slot:PE=2:HWTCPUS         |             |         | 0-1 2-3 4-5
          socket:PE=3:HWTCPUS       |             |         | 0-2 8-10 3-5
          core:HWTCPUS              |             | core    | 0-1 2-3 4-5 6-7 8-9 10-11 12-13 14-15 0-1
          pe-list=5,1,3:ordered     |             |         | 10-11 2-3 6-7
          """)
  void ranksAndCachesGoAsInOpenMpi(String mapBy, String rankBy, String bindTo, String expected)
      throws IOException {
    int ranks = expected.split(" ", -1).length;
    assertThat(
            cpus(files(IN_ORDER, "0-15"), request(mapBy, rankBy, bindTo, null, ranks, List.of())))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                           | 1,4-5 | 1-3,9-11
          core             | 1,4-5 | 2,10 1,9
          cpu-list:ordered | 4,1   | 1,9 2,10
          core:2           |       | 0,2,8,10 4,6,12,14
          rr               |       | 0 1 2
          user:0+2,7       |       | 0,2 7 0,2
          """)
  void listedCpusAreLogicalInOpenMpisFormsAndTheSystemsInMpichs(
      String bindTo, String cpuSet, String expected) throws IOException {
    int ranks = expected.split(" ", -1).length;
    assertThat(
            cpus(files(INTERLEAVED, "0-15"), request(null, null, bindTo, cpuSet, ranks, List.of())))
        .isEqualTo(expected);
  }

  @Test
  void aRankfilesSlotsAreLogicalCoresOrThoseOfASocket() throws IOException {
    SystemFiles host = files(IN_ORDER, "0-15");
    List<String> slots = List.of("1:0-2", "0:0,1", "1-2", "1:*", "0:1;S1:C2", "0:1:1", "");
    assertThat(cpus(host, request(null, null, null, null, 7, slots)))
        .isEqualTo("8-13 0-3 2-5 8-15 2-3,12-13 3 0-15");
    assertThatThrownBy(() -> cpus(host, request(null, null, null, null, 2, List.of("0", "1:4"))))
        .hasMessageContainingAll("node7", "rank 1", "core 4", "only 4");
  }

  @Test
  void ranksThatJoinLaterLeaveTheFirstOnesTheirCores() throws IOException {
    Request request = request("socket", "core", "core", null, 3, List.of());
    assertThat(cpus(files(IN_ORDER, "0-15"), request, 3)).isEqualTo("0-1 2-3 8-9");
    assertThat(cpus(files(IN_ORDER, "0-15"), request, 5)).isEqualTo("0-1 2-3 8-9 10-11 4-5");
  }

  @Test
  void aCoreIsBothOfItsThreadsWhereverTheyAreNumbered() throws IOException {
    SystemFiles host = files(INTERLEAVED, "0-15");
    assertThat(cpus(host, "core", null, 5)).isEqualTo("0,8 2,10 4,12 6,14 1,9");
    assertThat(cpus(host, "socket", "core", 3)).isEqualTo("0,8 1,9 2,10");
  }

  @Test
  void staysWithinALopsidedAllowedSetAndSkipsAbsentCpus() throws IOException {
    SystemFiles host = files(INTERLEAVED, "1,3-5,9,64-127");
    assertThat(cpus(host, "socket", "core", 4)).isEqualTo("4 1,9 3 5");
  }

  @Test
  void ranksShareCoresOnlyIfAllowedTo() throws IOException {
    SystemFiles host = files(IN_ORDER, "0-3");
    assertThatThrownBy(() -> cpus(host, "core", null, 3))
        .hasMessageContainingAll("node7", "3 ranks", "may use 2", "--oversubscribe");
    assertThat(cpus(host, "slot", "core:overload-allowed", 4)).isEqualTo("0-1 2-3 0-1 2-3");
  }

  @Test
  void aSystemThatDescribesNothingIsOneSocket() {
    Topology topology = Topology.ofListing(List.of(), 6);
    assertThat(Stream.of(Level.values()).map(topology::count))
        .containsExactly(6, 6, 6, 6, 1, 1, 1, 1);
  }

  @Test
  void nothingIsBoundByDefault() {
    assertThat(request("", "", "", "", 8, List.of()).words()).isEmpty();
    assertThat(request("node:OVERSUBSCRIBE", "slot", "", "", 8, List.of()).words()).isEmpty();
    assertThat(request("numa", "", "none", "", 8, List.of()).words()).isEmpty();
  }

  @Test
  void ranksGetTheGpusOfTheirSocketInTurns() throws IOException {
    assertThat(gpus(INTERLEAVED, Map.of(), 0, 1, 2, 3)).isEqualTo("[0, 1] [2, 3] [1, 0] [3, 2]");
  }

  @Test
  void aNumaNodeWithoutAGpuTakesItsSockets() throws IOException {
    assertThat(gpus(IN_ORDER, Map.of(), 4, 12)).isEqualTo("[0] [1]");
  }

  @Test
  void onlyGpusThatWereVisibleAreHandedOut() throws IOException {
    assertThat(gpus(INTERLEAVED, Map.of(Gpus.VISIBLE, "3"), 0, 1)).isEqualTo("[3] [3]");
    assertThat(gpus(INTERLEAVED, Map.of(Gpus.VISIBLE, ""), 0)).isEqualTo("[]");
    assertThat(gpus(INTERLEAVED, Map.of(Gpus.VISIBLE, "GPU-d80c,GPU-3b0c"), 0, 1))
        .isEqualTo("[GPU-3b0c] [GPU-d80c]");
  }

  @Test
  void inAContainerGpusAreNumberedAmongThoseThatItHas() throws IOException {
    SystemFiles middleTwo = edited(text -> text.replaceAll("/dev/nvidia[03]:\n", ""));
    assertThat(gpus(middleTwo, Map.of(), 0, 1)).isEqualTo("[0] [1]");
    assertThat(gpus(middleTwo, Map.of(Gpus.VISIBLE, "0,1"), 0, 1)).isEqualTo("[0] [1]");
    assertThat(gpus(edited(text -> text.replace("/dev/", "/none/")), Map.of(), 0)).isEqualTo("[]");
  }

  @Test
  void theUsersNumbersKeepTheirMeaningAmongUnlikeGpus() throws IOException {
    SystemFiles unlike = edited(text -> text.replaceFirst("A100", "T400"));
    Map<String, String> chosen = Map.of(Gpus.VISIBLE, "0,3");
    assertThat(gpus(unlike, chosen, 0, 1)).isEqualTo("[0, 3] [3, 0]");
    assertThat(new Gpus(unlike, chosen).environment(List.of("0"))).doesNotContainKey(Gpus.ORDER);
    assertThat(new Gpus(unlike, Map.of()).environment(List.of("0"))).containsKey(Gpus.ORDER);
  }

  private static SystemFiles edited(UnaryOperator<String> edit) throws IOException {
    return SystemFiles.listed(edit.apply(listing(INTERLEAVED, "0-15")).lines().toList());
  }

  private static String gpus(String machine, Map<String, String> environment, Integer... cpus)
      throws IOException {
    return gpus(files(machine, "0-15"), environment, cpus);
  }

  private static String gpus(SystemFiles files, Map<String, String> environment, Integer... cpus) {
    Gpus gpus = new Gpus(files, environment);
    return Stream.of(cpus)
        .map(cpu -> gpus.nearest(new Topology(files, 1), IdList.parse(cpu.toString())).toString())
        .collect(Collectors.joining(" "));
  }

  private static String cpus(SystemFiles host, String mapBy, String bindTo, int ranks) {
    return cpus(host, request(mapBy, null, bindTo, null, ranks, List.of()));
  }

  private static Request request(
      String mapBy, String rankBy, String bindTo, String cpuSet, int ranks, List<String> rankfile) {
    return new Request(
        Objects.toString(mapBy, ""),
        Objects.toString(rankBy, ""),
        Objects.toString(bindTo, ""),
        Objects.toString(cpuSet, ""),
        false,
        false,
        false,
        ranks,
        rankfile);
  }

  private static String cpus(SystemFiles host, Request request) {
    return cpus(host, request, request.ranks());
  }

  private static String cpus(SystemFiles host, Request request, int ranks) {
    Policy policy = new Policy(Request.ofWords(request.words()));
    List<Integer> numbers = IntStream.range(0, ranks).boxed().toList();
    return new Seating(new Topology(host, 1), policy, "node7")
        .of(numbers).stream()
            .map(seat -> IdList.format(seat.bound()))
            .collect(Collectors.joining(" "));
  }

  private static SystemFiles files(String machine, String allowed) throws IOException {
    return SystemFiles.listed(listing(machine, allowed).lines().toList());
  }

  private static String listing(String machine, String allowed) throws IOException {
    try (InputStream in = LayoutTest.class.getResourceAsStream(machine)) {
      String status = "/proc/self/status:Cpus_allowed_list:\t" + allowed;
      return new String(in.readAllBytes(), UTF_8) + status;
    }
  }
}
